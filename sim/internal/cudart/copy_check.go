package cudart

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/check"
	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/memory"
	"github.com/warpglass/warpglass/sim/internal/native"
	"github.com/warpglass/warpglass/sim/internal/source"
)

// checkCopy explains the first thing that is wrong with a copy.
func (c *call) checkCopy(to, from end, size shape, d direction) {
	if d > inferred {
		panic(c.fail(errInvalidDirection, diag.Diagnostic{
			Kind:    diag.BadCopy,
			Message: fmt.Sprintf("%d is not a direction of copying", d),
			Help:    "give cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost or cudaMemcpyDeviceToDevice",
		}))
	}
	ends := []end{to, from}
	for _, e := range ends {
		if problem, bad := c.unusable(e); bad {
			panic(c.fail(errInvalidValue, problem, e.causes(size)...))
		}
	}
	if d != inferred && (to.array && !d.toDevice() || from.array && !d.fromDevice()) {
		panic(c.fail(errInvalidDirection, c.wrongDirection(to, from, d)))
	}
	if d.toDevice() && to.kind == pageableMemory || d.fromDevice() && from.kind == pageableMemory {
		panic(c.fail(errInvalidValue, c.wrongDirection(to, from, d)))
	}
	for _, e := range ends {
		if e.kind != pageableMemory && !e.Holds(e.pointer.Offset(), size.extent(e)) {
			problem := c.overrun(e, size)
			if !to.Holds(to.pointer.Offset(), size.extent(to)) && !from.Holds(from.pointer.Offset(), size.extent(from)) {
				problem.Help = "neither end holds that much, so check the count, which is in bytes"
			}
			panic(c.fail(errInvalidValue, problem, e.causes(size)...))
		}
	}
	for _, e := range ends {
		if !e.Holds(e.pointer.Offset(), size.extent(e)) {
			c.overrunHost(e, size)
			return
		}
	}
	if apart := to.pointer.Offset() - from.pointer.Offset(); to.Allocation == from.Allocation && !to.array && size.bytes() == size.width && apart != 0 && max(apart, -apart) < size.width {
		c.Report(diag.Diagnostic{
			Severity: diag.Warning, Kind: diag.BadCopy,
			Message: fmt.Sprintf("the source and the destination of %s overlap: they are %d bytes apart, and %d are copied", c.name, max(apart, -apart), size.width),
			Help:    "the result of such a copy is undefined: copy to a second array",
		})
	}
	if d != inferred && (!suits(to, d.toDevice()) || !suits(from, d.fromDevice())) {
		lucky := c.wrongDirection(to, from, d)
		lucky.Severity, lucky.Help = diag.Warning, lucky.Help+". This GPU makes the copy all the same, which CUDA does not promise"
		c.Report(lucky)
	}
}

// overrunHost reports a copy that CUDA cannot check. Like any other access, it
// goes on after a small overrun and dies of a large one.
func (c *call) overrunHost(e end, size shape) {
	const page = 4096
	d := c.overrun(e, size)
	d.Help += ". CUDA cannot see the size of ordinary host memory, so it returns no error"
	c.Report(d, e.causes(size)...)
	if offset := e.pointer.Offset(); offset < -page || size.extent(e)-e.Size+offset > max(32*page, 8*e.Size) {
		c.Crash(native.SigSegv)
	}
}

func (c *call) checkFill(to end, size shape) {
	problem, bad := c.unusable(to)
	switch {
	case bad:
	case to.kind == pageableMemory:
		problem = c.wrongSide(to, c.name+" needs device memory", "use memset for host memory")
	case !to.Holds(to.pointer.Offset(), size.extent(to)):
		problem = c.overrun(to, size)
	default:
		return
	}
	panic(c.fail(errInvalidValue, problem, to.causes(size)...))
}

// causes joins a failed copy to the accesses that fail for the same reason.
func (e end) causes(size shape) []check.Cause {
	switch {
	case e.Allocation == nil:
		return []check.Cause{check.Null{}}
	case e.Freed:
		return []check.Cause{check.Misuse(diag.UseAfterFree, e.Allocation)}
	case !e.Holds(e.pointer.Offset(), size.extent(e)):
		return []check.Cause{check.Misuse(diag.OutOfBounds, e.Allocation)}
	}
	return nil
}

// suits reports whether an end can be on the side that a direction puts it.
func suits(e end, onDevice bool) bool {
	if onDevice {
		return e.kind != pageableMemory
	}
	return e.kind != deviceMemory
}

func (e end) role() string {
	if e.written {
		return "destination"
	}
	return "source"
}

// nameOf is an end as the learner wrote it.
func (c *call) nameOf(e end) string {
	if e.field == "" {
		return c.argument(e.argument)
	}
	return strings.TrimPrefix(c.argument(e.argument), "&") + "." + e.field
}

// unusable explains an end that no copy could use.
func (c *call) unusable(e end) (_ diag.Diagnostic, bad bool) {
	name := c.nameOf(e)
	d := diag.Diagnostic{Kind: diag.BadCopy}
	switch {
	case e.pointer.NearNull():
		d.Message = fmt.Sprintf("the %s of %s, %s, is a null pointer", e.role(), c.name, name)
		d.Help = "give it memory first, with cudaMalloc for the device or malloc for the host"
	case e.Allocation == nil:
		d.Message = fmt.Sprintf("the %s of %s, %s, holds %#x, which no allocation has", e.role(), c.name, name, e.pointer)
		d.Help = "check that the pointer was set by an allocation and not changed since"
	case e.Freed && c.graphOwned[e.Allocation] == nil:
		d.Kind, d.Message = diag.UseAfterFree, fmt.Sprintf("the %s of %s, %s, has been freed", e.role(), c.name, name)
		d.Help = "free memory only after its last use"
	case e.Space == memory.Shared || e.Space == memory.Local:
		d.Message = fmt.Sprintf("%s points to %s, which exists only inside a kernel", name, libc.Describe(e.Allocation))
		d.Help = "have the kernel store its results in memory from cudaMalloc"
	case e.written && e.Space == memory.Literal:
		d.Message = fmt.Sprintf("the destination of %s, %s, is read-only", c.name, name)
		d.Help = "the destination comes first, and the source second"
	case !e.symbol && c.namesSymbol(c.Call, e.Allocation):
		d.Message = fmt.Sprintf("%s is %s, whose address host code cannot take", e.Name, libc.Describe(e.Allocation))
		d.Help = "use cudaMemcpyToSymbol or cudaMemcpyFromSymbol, or get a pointer with cudaGetSymbolAddress"
	default:
		return d, false
	}
	d.Related = libc.Origin(e.Allocation)
	return d, true
}

// namesSymbol reports whether host code uses a device variable's name as its
// address. Under nvcc that is the address of a stand-in on the host.
func (r *Runtime) namesSymbol(caller native.Caller, a *memory.Allocation) bool {
	return isSymbol(a) && !r.located[a] && strings.Contains(caller.Span().Text(), a.Name)
}

// addressOfPointer explains &p where p was meant, if that is what an end is.
func (c *call) addressOfPointer(e end) (_ diag.Diagnostic, is bool) {
	name, is := libc.AddressOfPointer(c.Call, e.argument)
	return diag.Diagnostic{
		Kind:    diag.BadCopy,
		Message: fmt.Sprintf("the %s of %s is &%s: the pointer variable itself, not the memory that it points to", e.role(), c.name, name),
		Help:    fmt.Sprintf("write %s without the &", name),
	}, is
}

func (c *call) wrongSide(e end, need, help string) diag.Diagnostic {
	if d, is := c.addressOfPointer(e); is {
		return d
	}
	return diag.Diagnostic{
		Kind:    diag.BadCopy,
		Message: fmt.Sprintf("%s, but the %s %s is %s", need, e.role(), c.nameOf(e), libc.Describe(e.Allocation)),
		Help:    help,
		Related: libc.Origin(e.Allocation),
	}
}

func (c *call) wrongDirection(to, from end, d direction) diag.Diagnostic {
	var actual direction
	if to.kind == deviceMemory {
		actual |= hostToDevice
	}
	if from.kind == deviceMemory {
		actual |= deviceToHost
	}
	wrong, onDevice := to, d.toDevice()
	if suits(to, onDevice) {
		wrong, onDevice = from, d.fromDevice()
	}
	need := fmt.Sprintf("%s needs its %s on the %s", d, wrong.role(), map[bool]string{false: "host", true: "device"}[onDevice])
	help := fmt.Sprintf("to copy %s into %s, write %s", c.nameOf(from), c.nameOf(to), actual)
	couldSwap := !to.symbol && !from.symbol && suits(from, d.toDevice()) && suits(to, d.fromDevice())
	switch {
	case actual == hostToHost:
		help = "both ends are on the host; one of them should be a pointer from cudaMalloc"
	case couldSwap && from.isBlank() && !to.isBlank():
		help = fmt.Sprintf("the destination comes first, so swap %s and %s", c.nameOf(to), c.nameOf(from))
	case couldSwap:
		help += "; to copy the other way, swap them, as the destination comes first"
	}
	return c.wrongSide(wrong, need, help)
}

// isBlank reports that nothing has been written to an end's memory, so that nobody would mean to copy from it.
func (e end) isBlank() bool { return e.Allocation != nil && !e.Written.Any(0, e.Size) }

func (c *call) overrun(e end, size shape) diag.Diagnostic {
	if d, is := c.addressOfPointer(e); is {
		return d
	}
	name, extent, offset := c.nameOf(e), size.extent(e), e.pointer.Offset()
	verb := "reads %s bytes from"
	if e.written {
		verb = "writes %s bytes to"
	}
	d := diag.Diagnostic{
		Kind:    diag.BadCopy,
		Message: fmt.Sprintf("%s "+verb+" %s, ", c.name, libc.SizeText(extent), name),
		Help:    "copy fewer bytes, or allocate more",
		Related: libc.Origin(e.Allocation),
	}
	switch {
	case offset < 0:
		d.Message += fmt.Sprintf("starting %d bytes before its memory", -offset)
	case offset > 0:
		d.Message += fmt.Sprintf("starting at byte %d of its %d", offset, e.Size)
		if !e.symbol && !e.array && e.field == "" {
			d.Help += "; remember that adding to a pointer counts elements, not bytes"
		}
	default:
		d.Message += fmt.Sprintf("which has only %d", e.Size)
		if e.Variable && e.Type != nil && strings.HasPrefix(e.Type.Plain().String(), "std::vector<") {
			d.Help = fmt.Sprintf("that is the vector itself, which only points to its elements: pass %s.data()", e.Name)
		} else if !e.Variable && e.Type != nil && extent == e.Size*e.Type.Size() {
			d.Help = fmt.Sprintf("allocations are sized in bytes: multiply this one's %d by sizeof(%s)", e.Size, e.Type)
		}
	}
	return d
}

// checkRows fails a copy whose rows or planes would overlap at an end.
func (c *call) checkRows(result code, size shape, ends ...end) {
	for _, e := range ends {
		d := diag.Diagnostic{Kind: diag.BadCopy}
		switch {
		case (size.height > 1 || size.depth > 1) && (e.pitch < size.width || e.pitch > device.MaxPitch):
			d.Message = fmt.Sprintf("rows of %s bytes do not suit the %s's pitch of %s", libc.SizeText(size.width), e.role(), libc.SizeText(e.pitch))
			d.Help = "the pitch is the bytes from one row to the next: at least the width, and under 2 GiB"
		case size.depth > 1 && e.rows < size.height:
			d.Message = fmt.Sprintf("planes of %d rows do not suit the %s's ysize of %d", size.height, e.role(), e.rows)
			d.Help = "the ysize of a cudaPitchedPtr is the rows from one plane to the next"
		default:
			continue
		}
		panic(c.fail(result, d))
	}
}

// outlived reports an end whose memory was freed while its copy or fill waited in a graph or a stream.
func (c *call) outlived(e end, at source.Span) bool {
	if e.Freed {
		d := diag.Diagnostic{
			Kind: diag.UseAfterFree, Place: at.Place(),
			Message: fmt.Sprintf("this runs after its %s, %s, has been freed", e.role(), cmp.Or(e.Name, libc.Describe(e.Allocation))),
			Help:    "a graph or a stream uses the memory when the work runs, so keep it until then",
			Related: append(libc.Origin(e.Allocation), diag.Related{Place: c.Span().Place(), Message: "it runs here"}),
		}
		if e.Variable {
			d.Message = fmt.Sprintf("this runs after the function that declares its %s, %s, has returned", e.role(), e.Name)
		}
		c.Report(d)
	}
	return e.Freed
}
