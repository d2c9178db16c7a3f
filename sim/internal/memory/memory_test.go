package memory

import (
	"testing"

	"github.com/warpglass/warpglass/sim/internal/source"
)

func TestAStrayPointerKeepsItsAllocation(t *testing.T) {
	m := New(1 << 20)
	m.Allocate(Heap, 16)
	a := m.Allocate(Heap, 16)
	m.Allocate(Heap, 16)
	for _, offset := range []int64{0, 16, -1, 4 << 32, -MaxSize, MaxSize - 1} {
		if p := a.Start().Add(offset); m.Find(p) != a || p.Offset() != offset || p.NearNull() {
			t.Errorf("%d bytes on, the pointer has the id %d and the offset %d", offset, p.ID(), p.Offset())
		}
	}
}

func TestTheLimitCountsWhatIsLive(t *testing.T) {
	m := New(1000)
	a := m.Allocate(Device, 600)
	if m.Allocate(Device, 600) != nil || m.Allocate(Device, -1) != nil {
		t.Fatal("an allocation passes the limit")
	}
	m.Free(a, source.Span{})
	if m.Used() != 0 || m.Allocate(Device, 600) == nil {
		t.Errorf("%d bytes are still counted", m.Used())
	}
	if found := m.Find(a.Start()); found != a || !found.Freed || found.Reach != [4]uint64{} {
		t.Errorf("the freed allocation is now %+v", found)
	}
}

func TestIdsAreUsedAgainOnlyLongAfter(t *testing.T) {
	m := New(1 << 20)
	for i := range 2 * remembered {
		a := m.Allocate(Heap, 1)
		if i <= remembered && a.ID != ID(i+1) {
			t.Fatalf("allocation %d has the id %d", i, a.ID)
		}
		m.Free(a, source.Span{})
	}
	if n := len(m.Table()); n > remembered+2 {
		t.Errorf("the table has grown to %d", n)
	}
}
