package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/lessons/grade"
	"github.com/warpglass/warpglass/server/internal/answer"
	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/server/internal/runner"
	"github.com/warpglass/warpglass/sim"
)

// judge grades a submission in a worker, as a Check with its hidden criteria. All grading
// is one client of the pool, so that a rush at a deadline cannot crowd out the learners' runs.
func (s *Server) judge(ctx context.Context, rubric judge.Rubric, files []sim.File, seed uint64) (grade.Result, error) {
	request := protocol.Request{Type: protocol.Check, ID: 1, Program: sim.Program{Sources: files}, Seed: seed}
	replies := make(chan [][]byte)
	go func() {
		replies <- [][]byte{s.pool.Run(ctx, "grading", runner.Job{Job: answer.Job{Request: request, Rubric: &rubric, Limits: s.limits}}, replies)}
		close(replies)
	}()
	var result *grade.Result
	failure := errors.New("grading was stopped")
	for group := range replies {
		for _, data := range group {
			var reply protocol.Reply
			switch err := json.Unmarshal(data, &reply); {
			case err != nil:
				failure = err
			case reply.Type == protocol.Result:
				result = reply.Result
			case reply.Type == protocol.Error:
				failure = fmt.Errorf("%s: %s", reply.Code, reply.Message)
			}
		}
	}
	if result == nil {
		return grade.Result{}, failure
	}
	return *result, nil
}
