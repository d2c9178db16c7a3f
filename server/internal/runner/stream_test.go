package runner

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/sim"
)

// printBytes prints text a byte at a time, after sent events were delivered. It
// gives the output that reaches the client, and how many replies carry it.
func printBytes(t *testing.T, text string, sent int) (output string, replies int) {
	t.Helper()
	var pipe bytes.Buffer
	s := newStream(gob.NewEncoder(&pipe), Job{Sent: sent})
	for i := range len(text) {
		s.print(sim.Stdout, text[i:i+1])
	}
	s.end(stopped(1))

	var all strings.Builder
	for decoder := gob.NewDecoder(&pipe); ; {
		var f frame
		if err := decoder.Decode(&f); err != nil {
			t.Fatal(err)
		}
		if f.End != nil {
			return all.String(), replies
		}
		for _, data := range f.Replies {
			var reply protocol.Reply
			if err := json.Unmarshal(data, &reply); err != nil {
				t.Fatal(err)
			}
			replies++
			for _, c := range reply.Output {
				all.WriteString(c.Text)
			}
		}
	}
}

func TestOutputReachesTheClientAsText(t *testing.T) {
	for text, want := range map[string]string{
		"线程 🙂\x00<b>":  "线程 🙂\x00<b>",
		"gr\xf6\xdfe":  "gr\ufffd\ufffde",
		"cut off \xe7": "cut off \ufffd",
	} {
		if got, _ := printBytes(t, text, 0); got != want {
			t.Errorf("printing %q gave %q, want %q", text, got, want)
		}
	}
}

func TestAFloodIsGathered(t *testing.T) {
	text := strings.Repeat("x", 3*gatherBytes)
	if got, replies := printBytes(t, text, 0); got != text || replies < 3 || replies > len(text)/100 {
		t.Errorf("%d bytes arrived as %d bytes in %d replies", len(text), len(got), replies)
	}
}

func TestASecondAttemptLeavesOutWhatWasSent(t *testing.T) {
	if got, _ := printBytes(t, "a线bc", 2); got != "bc" {
		t.Errorf("got %q, want %q", got, "bc")
	}
}
