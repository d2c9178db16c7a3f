package notices

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"
)

func TestAllThatIsLinkedHasItsLicence(t *testing.T) {
	all, err := Of("../../cmd/warpglass", func(args ...string) (string, error) {
		output, err := exec.CommandContext(t.Context(), "go", args...).Output()
		return strings.TrimSpace(string(output)), err
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\n  go1.", "\n  github.com/go-chi/chi/v5 v", "The Go Authors", ": internal/xxhash/LICENSE", ": THIRD_PARTY_LICENSES/"} {
		if !bytes.Contains(all, []byte(want)) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if bytes.Contains(all, []byte("rogpeppe/go-internal v")) {
		t.Error("the notices list a module that only tests use")
	}
}

func TestOnlyGoMayLackItsLicenceFile(t *testing.T) {
	if _, err := text([]part{{name: "bare 1.0", root: t.TempDir()}}); err == nil || !strings.Contains(err.Error(), "bare 1.0 has no licence") {
		t.Errorf("a module with no licence gave %v", err)
	}
	if all, err := text([]part{{name: "go1.26", root: t.TempDir(), isGo: true}}); err != nil || !bytes.Contains(all, []byte("go.dev/LICENSE")) {
		t.Errorf("Go with no licence gave %s, %v", all, err)
	}
}
