package answer

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/trace"
)

// subject has something for each kind of request: a race, a barrier, a call, host loops, input, a file, NaN and infinity.
const subject = `#include <stdio.h>
__device__ float half(float x) { return x / 2; }
__global__ void k(float *a, int n) {
    __shared__ float s[8];
    s[threadIdx.x] = a[threadIdx.x] / n;
    __syncthreads();
    a[0] = half(s[7 - threadIdx.x]);
}
int main(int argc, char **argv) {
    float h[8], *a;
    for (int i = 0; i < 8; i++) h[i] = i;
    cudaMalloc(&a, sizeof h);
    cudaMemcpy(a, h, sizeof h, cudaMemcpyHostToDevice);
    k<<<2, 8>>>(a, argc - 1);
    cudaMemcpy(h, a, sizeof h, cudaMemcpyDeviceToHost);
    printf("%f %d\n", h[0] - h[0], getchar());
    if (FILE *f = fopen(argv[argc - 1], "a")) fputc(0, f);
    cudaFree(a);
}`

// answerTo does a message as a worker would. A source with no text gets the subject's, so that messages stay short.
// It wants every reply to be JSON with the request's id, and only the last to be an end.
func answerTo(t testing.TB, message string) (replies []protocol.Reply) {
	request, err := protocol.Parse([]byte(message))
	if err != nil || request.Type == protocol.Cancel || request.Type == protocol.Check { // a check differs by its lesson, not its message
		return nil
	}
	if sources := request.Program.Sources; len(sources) > 0 && sources[0].Text == "" {
		sources[0].Text = subject
	}
	var encoded [][]byte
	job := Job{Request: request, Limits: sim.Limits{Work: 200_000, MemoryBytes: 64 << 20, OutputBytes: 1 << 12, FileBytes: 1 << 12}}
	end := new(Worker).Do(t.Context(), job, func(group [][]byte, _ int) { encoded = append(encoded, group...) })
	for i, data := range append(encoded, end) {
		var reply protocol.Reply
		if err := json.Unmarshal(data, &reply); err != nil || reply.ID != request.ID || (reply.Type == protocol.Done) != (i == len(encoded)) {
			t.Fatalf("reply %d is %s: %v", i, data, err)
		}
		if i := slices.IndexFunc(reply.Diagnostics, func(d diag.Diagnostic) bool { return d.Kind == diag.Internal }); i >= 0 {
			t.Fatal(reply.Diagnostics[i].Message)
		}
		replies = append(replies, reply)
	}
	return replies
}

func message(kind protocol.Type, fields string) string {
	return fmt.Sprintf(`{"type":%q,"id":1,"program":{"sources":[{"name":"a.cu"}]},%s}`, kind, fields)
}

func TestNaNAndInfinitySurviveJSON(t *testing.T) {
	var all strings.Builder
	for _, reply := range answerTo(t, message(protocol.Run, `"window":{"steps":99}`)) {
		if reply.Type == protocol.Trace {
			all.Write(reply.Encode())
		}
	}
	for _, want := range []string{"nan", "inf"} {
		if !strings.Contains(strings.ToLower(all.String()), `"`+want) {
			t.Errorf("the trace has no %s: %s", want, &all)
		}
	}
}

func TestAMillionEventsMakeFewReplies(t *testing.T) {
	const text = `__device__ int sum;
		__global__ void k() { for (int i = 0; i < 4000; i++) sum += threadIdx.x; }
		int main() { k<<<4, 64>>>(); }`
	request := protocol.Request{Type: protocol.Run, ID: 1, Window: &trace.Window{Steps: 100}}
	request.Program.Sources = []sim.File{{Name: "a.cu", Text: text}}
	var bytes int
	end := new(Worker).Do(t.Context(), Job{Request: request, Limits: sim.ServerLimits()}, func(group [][]byte, _ int) { bytes += len(slices.Concat(group...)) })
	var done protocol.Reply
	if err := json.Unmarshal(end, &done); err != nil || done.Status != sim.StatusFinished || bytes+len(end) > 100<<10 ||
		done.Diagnostics[0].Kind != diag.Race || done.Diagnostics[0].Count < 1000 {
		t.Errorf("got %d bytes, and then %.2000s: %v", bytes, end, err)
	}
}

var (
	number = regexp.MustCompile(`-?\d+`)
	edges  = []string{"-1", "0", "1", "31", "32", "1024", "2147483647", "-2147483648", "4294967296", "9223372036854775807", "-9223372036854775808"}
)

// atEdge replaces one of a message's numbers, since changes of bytes seldom make a large one. With 0, it replaces none.
func atEdge(message string, place, edge uint8) string {
	places := number.FindAllStringIndex(message, -1)
	if place == 0 || places == nil {
		return message
	}
	at := places[int(place)%len(places)]
	return message[:at[0]] + edges[int(edge)%len(edges)] + message[at[1]:]
}

func FuzzMessages(f *testing.F) {
	ran := answerTo(f, message(protocol.Run, `"seed":0`))
	findings := ran[len(ran)-1].Diagnostics
	race, err := json.Marshal(findings[slices.IndexFunc(findings, func(d diag.Diagnostic) bool { return d.Race != nil })].Race)
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{
		`{"type":"run","id":2,"program":{"sources":[{"name":"a.cu"},{"name":"b.c","text":"#include \"c.h\""}],"headers":[{"name":"d/c.h","text":"int n=N;"}],` +
			`"include_dirs":["d"],"defines":["N=1"],"args":["f/g"],"stdin":"h","files":[{"name":"f/g","data":"AA=="}]}}`,
		`{"type":"cancel","id":1}`,
		message(protocol.Compile, `"lesson":"a"`),
		message(protocol.Run, `"seed":3,"window":{"launch":0,"block":1,"first":2,"steps":9}`),
		message(protocol.Run, `"order":{"reversed":true,"race":`+string(race)+`}`),
		message(protocol.Trace, `"window":{"steps":2,"find":{"thread":1,"file":"a.cu","line":7,"kind":"race","offset":0}}`),
		message(protocol.Survey, `"survey":{"allocation":5,"launch":0}`),
		message(protocol.Survey, `"survey":{"allocation":4,"launch":0,"step":2}`),
		message(protocol.Ask, `"seek":{"from":{"launch":0,"block":1,"step":3},"back":true,"anywhere":true,"thread":2,"depth":1}`),
		message(protocol.Ask, `"seek":{"from":{"step":0},"barrier":true,"write":{"memory":5,"offset":0,"bytes":4}}`),
		message(protocol.Ask, `"seek":{"breakpoints":[{"file":"a.cu","line":5,"condition":"threadIdx.x % 2 == 1 && !(n / 1 < a[0])"}]}`),
		message(protocol.Ask, `"seek":{"host":{"told":1,"file":"a.cu","line":11,"time":1,"launches":0},"breakpoints":[{"file":"a.cu","line":11,"condition":"i > 2"}]}`),
		message(protocol.Ask, `"question":{"launch":0,"block":1,"steps":4,"thread":1,"variable":"n"}`),
		message(protocol.Ask, `"question":{"launch":-1,"block_end":true,"serial":1,"cell":{"memory":5,"offset":0,"bytes":4}}`),
		message(protocol.Ask, `"question":{"told":3,"variable":"h"}`),
	} {
		f.Add(seed, uint8(0), uint8(0))
	}
	f.Fuzz(func(t *testing.T, message string, place, edge uint8) { answerTo(t, atEdge(message, place, edge)) })
}
