package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/warpglass/warpglass/lessons"
	"github.com/warpglass/warpglass/server/internal/answer"
	"github.com/warpglass/warpglass/server/internal/protocol"
	"github.com/warpglass/warpglass/server/internal/runner"
	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

const (
	// silence is how long a client may leave pings unanswered.
	silence      = time.Minute
	pingInterval = silence / 3
	// linger is how long a client has to read why its socket is closing.
	linger = time.Second
	// outboxSize is how many groups of replies may wait for a client.
	outboxSize = 4
	// pieceBytes is how much of a reply a client must take within the server's patience.
	pieceBytes = 64 << 10
)

// upgrader keeps the default check of Origin, and leaves compression off: it
// would let a small message unpack to a huge one.
var upgrader = websocket.Upgrader{HandshakeTimeout: 10 * time.Second}

// farewell is why the server closes a socket.
type farewell struct {
	closeCode int
	// code, if set, is sent in an error first.
	code    protocol.Code
	message string
}

func (f farewell) Error() string { return f.message }

// socket is one client's connection. Only read reads it and only write writes it.
type socket struct {
	server *Server
	// client is whose turns its requests take: the person's, or for a visitor, the socket's own.
	client string
	scope  *site.Scope
	conn   *websocket.Conn
	outbox chan [][]byte
	ping   *time.Ticker
	// hangUp cancels every request and closes the connection.
	hangUp context.CancelCauseFunc

	requests sync.WaitGroup
	mu       sync.Mutex
	open     map[int64]context.CancelFunc
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) error {
	s.sockets.Add(1)
	defer s.sockets.Done()
	conn, err := upgrader.Upgrade(w, r, nil)
	if err != nil {
		return nil // Upgrade has answered
	}
	ctx, hangUp := context.WithCancelCause(s.life)
	c := &socket{
		server: s, scope: site.ScopeOf(r), client: cmp.Or(personOf(site.ScopeOf(r)), store.NewID()), conn: conn, hangUp: hangUp,
		outbox: make(chan [][]byte, outboxSize), ping: time.NewTicker(pingInterval), open: map[int64]context.CancelFunc{},
	}
	defer c.ping.Stop()
	if r.URL.Query().Get("version") != strconv.Itoa(protocol.Version) {
		hangUp(farewell{websocket.ClosePolicyViolation, protocol.WrongVersion,
			fmt.Sprintf("The server speaks version %d of the protocol. Reload the page.", protocol.Version)})
	}

	defer s.gate.Watch(r, func() { hangUp(farewell{closeCode: websocket.ClosePolicyViolation, message: "signed out"}) })()

	readerDone := make(chan struct{})
	go func() {
		hangUp(c.read(ctx))
		close(readerDone)
		c.requests.Wait()
		close(c.outbox)
	}()
	c.write(ctx)
	c.close(ctx, readerDone)
	return nil
}

// read takes requests until the connection fails or closes.
func (c *socket) read(ctx context.Context) error {
	heard := func(string) error { return c.conn.SetReadDeadline(time.Now().Add(silence)) }
	c.conn.SetPongHandler(heard)
	for {
		if err := heard(""); err != nil {
			return err
		}
		_, message, err := c.conn.NextReader()
		if err != nil {
			return err
		}
		data, err := io.ReadAll(io.LimitReader(message, protocol.MaxMessageBytes+1))
		switch {
		case err != nil:
			return err
		case len(data) > protocol.MaxMessageBytes:
			c.hangUp(farewell{websocket.CloseMessageTooBig, protocol.TooLarge,
				fmt.Sprintf("The program is too large: the limit is %d MiB.", protocol.MaxMessageBytes>>20)})
		case ctx.Err() == nil:
			c.handle(ctx, data)
		}
	}
}

func (c *socket) handle(ctx context.Context, data []byte) {
	request, err := protocol.Parse(data)
	job := runner.Job{Job: answer.Job{Request: request, Limits: c.server.limits}, RequestBytes: len(data), Visitor: personOf(c.scope) == ""}
	if err == nil && request.Type == protocol.Check {
		job.Request.Seed = rand.Uint64() // the learner does not get to choose the inputs
		if lesson := c.course().Lesson(request.Lesson); lesson != nil {
			job.Rubric = new(lesson.Rubric.Public())
		} else {
			err = fmt.Errorf("there is no lesson called %.80q", request.Lesson)
		}
	}
	if refusal := c.admit(ctx, job, err); refusal != nil {
		c.outbox <- [][]byte{refusal}
	}
}

// course is what the client's lessons are from. The host's may be reloaded while the socket is open.
func (c *socket) course() *lessons.Course {
	if c.scope.Class == nil {
		return c.server.site.Edition().Course
	}
	return c.scope.Course()
}

// admit starts or cancels a request, or gives the error that refuses it.
func (c *socket) admit(ctx context.Context, job runner.Job, invalid error) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	id := job.Request.ID
	cancel, taken := c.open[id]
	switch {
	case invalid == nil && job.Request.Type == protocol.Cancel:
		if taken {
			cancel()
		}
		return nil
	case c.server.drain.serving.Err() != nil: // it stays open, for the client to send to another server
		return nil
	case taken: // with the id, the error would seem to end the request that has it
		return protocol.Failure(0, protocol.BadMessage, fmt.Sprintf("Bad message: request %d is still open.", id)).Encode()
	case invalid != nil:
		return protocol.Failure(max(0, id), protocol.BadMessage, fmt.Sprintf("Bad message: %v.", invalid)).Encode()
	case len(c.open) == protocol.MaxRequests:
		return protocol.Failure(id, protocol.Busy,
			fmt.Sprintf("This page already has %d runs under way. Try again in a moment.", protocol.MaxRequests)).Encode()
	}
	ctx, cancel = context.WithCancel(ctx)
	c.open[id] = cancel
	pool := c.server.pool
	if job.Request.Type == protocol.Compile {
		pool = c.server.compilers
	}
	c.requests.Go(func() {
		defer cancel()
		start := time.Now()
		watch := c.server.board.Watch(c.scope, job.Request)
		job.Hear = watch.Hear
		end := pool.Run(ctx, c.client, job, c.outbox)
		defer watch.End(end)
		c.server.metrics.countJob(job.Request.Type, end, time.Since(start))
		// The id is free by the time that the client hears of the end.
		c.mu.Lock()
		delete(c.open, id)
		c.mu.Unlock()
		c.outbox <- [][]byte{end}
	})
	return nil
}

// write sends replies and pings until the socket is hung up.
func (c *socket) write(ctx context.Context) {
	c.send(ctx, protocol.Reply{Type: protocol.Hello, Version: protocol.Version, Limits: &protocol.Limits{
		MessageBytes: protocol.MaxMessageBytes,
		Requests:     protocol.MaxRequests,
		WindowSteps:  protocol.MaxWindowSteps,
		Run:          c.server.limits,
	}}.Encode())
	finished := make(chan struct{})
	defer context.AfterFunc(c.server.drain.serving, func() {
		c.awaitRequests()
		close(finished)
	})()
	for {
		select {
		case <-finished:
			if len(c.outbox) == 0 {
				c.hangUp(goingAway)
			}
		case <-ctx.Done():
			return
		case <-c.ping.C:
			c.control(websocket.PingMessage, nil)
		case replies := <-c.outbox:
			// A request that a shutdown stopped must stay open, for the client to send again.
			if ctx.Err() != nil {
				return
			}
			for _, reply := range replies {
				c.send(ctx, reply)
			}
		}
	}
}

// awaitRequests returns once those under way have ended. The server must be draining, so that no more are taken.
func (c *socket) awaitRequests() {
	c.mu.Lock()
	c.mu.Unlock() //nolint:staticcheck // one that was being admitted has now been counted
	c.requests.Wait()
}

// send writes a reply. The connection cannot be used after a failure, or after half a message.
func (c *socket) send(ctx context.Context, reply []byte) {
	if err := c.writeInPieces(ctx, reply); err != nil {
		c.hangUp(err)
		c.conn.Close()
	}
}

// writeInPieces gives each piece a deadline of its own, and pings between them, since a
// reply with a run's files can take minutes on a slow line. Most replies are one piece.
func (c *socket) writeInPieces(ctx context.Context, reply []byte) error {
	renew := func() error { return c.conn.SetWriteDeadline(time.Now().Add(c.server.patience)) }
	if len(reply) <= pieceBytes {
		return cmp.Or(renew(), c.conn.WriteMessage(websocket.TextMessage, reply))
	}
	message, err := c.conn.NextWriter(websocket.TextMessage)
	if err != nil {
		return err
	}
	for piece := range slices.Chunk(reply, pieceBytes) {
		select {
		case <-c.ping.C:
			c.control(websocket.PingMessage, nil)
		default:
		}
		if err := cmp.Or(ctx.Err(), renew()); err != nil {
			return err
		}
		if _, err := message.Write(piece); err != nil {
			return err
		}
	}
	return cmp.Or(renew(), message.Close())
}

func (c *socket) control(kind int, data []byte) {
	if err := c.conn.WriteControl(kind, data, time.Now().Add(c.server.patience)); err != nil {
		c.hangUp(err)
	}
}

// close tells the client why, if the reason is the server's, and returns once
// the socket's requests have ended.
func (c *socket) close(ctx context.Context, readerDone <-chan struct{}) {
	var discarding sync.WaitGroup
	defer discarding.Wait()
	discarding.Go(func() {
		for open := true; open; {
			_, open = <-c.outbox
		}
	})
	defer c.conn.Close()

	why, ours := errors.AsType[farewell](context.Cause(ctx))
	if !ours {
		return
	}
	if why.code != "" {
		c.send(ctx, protocol.Failure(0, why.code, why.message).Encode())
	}
	c.control(websocket.CloseMessage, websocket.FormatCloseMessage(why.closeCode, ""))
	// Closing with unread input would reset the connection, and could lose what was just sent.
	select {
	case <-readerDone:
	case <-time.After(linger):
	}
}
