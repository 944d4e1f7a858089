package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

type object = map[string]any

// frame is a message as it arrived. It is stamped before it is decoded, so that the client's work is not counted.
type frame struct {
	body    []byte
	arrived time.Time
}

type message struct {
	ID             json.RawMessage
	Method         string
	Params, Result json.RawMessage
	Error          *struct {
		Code    int
		Message string
	}
}

// client speaks LSP to a server's process. After its first error, err, it does nothing.
type client struct {
	process  *exec.Cmd
	input    io.Writer
	frames   chan frame
	patience time.Duration
	lastID   int
	// arrived is when the latest message came.
	arrived time.Time
	err     error
}

func startClient(process *exec.Cmd, patience time.Duration) (*client, error) {
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := cmp.Or(inputErr, outputErr, process.Start()); err != nil {
		return nil, err
	}
	c := &client{process: process, input: input, frames: make(chan frame, 1<<12), patience: patience}
	go c.read(bufio.NewReader(output))
	return c, nil
}

func (c *client) read(output *bufio.Reader) {
	defer close(c.frames)
	for {
		header, err := textproto.NewReader(output).ReadMIMEHeader()
		length, _ := strconv.ParseUint(header.Get("Content-Length"), 10, 31)
		body := make([]byte, length)
		if _, bodyErr := io.ReadFull(output, body); err != nil || bodyErr != nil {
			return
		}
		c.frames <- frame{body, time.Now()}
	}
}

func (c *client) stop() {
	_ = c.process.Process.Kill() // it may have ended already
	for range c.frames {
		continue
	}
	_ = c.process.Wait() // it only tells of the kill
}

func (c *client) fail(err error) { c.err = cmp.Or(c.err, err) }

func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	if c.fail(err); c.err == nil {
		_, c.err = fmt.Fprintf(c.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
}

func (c *client) notify(method string, params object) {
	c.send(object{"method": method, "params": params})
}

// await reads messages until one is accepted. The server's own requests get an empty answer.
func (c *client) await(accept func(message) bool) {
	timeout := time.After(c.patience)
	for c.err == nil {
		select {
		case <-timeout:
			c.fail(fmt.Errorf("no right answer in %v", c.patience))
		case f, isOpen := <-c.frames:
			var m message
			if c.arrived = f.arrived; !isOpen {
				c.fail(errors.New("the server stopped"))
			} else if c.fail(json.Unmarshal(f.body, &m)); m.Method != "" && m.ID != nil {
				c.send(object{"id": m.ID, "result": nil})
			} else if accept(m) {
				return
			}
		}
	}
}

// call returns the result of a request. It asks again if the server gives the request up.
func (c *client) call(method string, params object) (result string) {
	ask := func() {
		c.lastID++
		c.send(object{"id": c.lastID, "method": method, "params": params})
	}
	ask()
	c.await(func(m message) bool {
		const requestCancelled, serverCancelled = -32800, -32802
		switch {
		case string(m.ID) != strconv.Itoa(c.lastID):
			return false
		case m.Error == nil:
			result = string(m.Result)
		case m.Error.Code >= serverCancelled && m.Error.Code <= requestCancelled:
			ask()
			return false
		default:
			c.fail(errors.New(m.Error.Message))
		}
		return true
	})
	return result
}

// processorTime adds up the time for which the server's threads have run, and says whether one wants to run now.
func (c *client) processorTime() (total time.Duration, isBusy bool) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", c.process.Process.Pid))
	for _, thread := range threads {
		// A thread may end meanwhile, and then counts for nothing.
		times, _ := os.ReadFile(thread + "/schedstat")
		state, _ := os.ReadFile(thread + "/stat")
		var ran time.Duration
		_, _ = fmt.Sscan(string(times), &ran)
		total, isBusy = total+ran, isBusy || strings.Contains(string(state), ") R ")
	}
	return total, isBusy
}

// settle waits until the server has been idle for a pause, and returns all the processor time that it has used.
func (c *client) settle(pause time.Duration) time.Duration {
	for deadline := time.Now().Add(c.patience); ; {
		before, _ := c.processorTime()
		time.Sleep(pause)
		if used, isBusy := c.processorTime(); !isBusy && used-before < pause/20 || time.Now().After(deadline) {
			return used
		}
	}
}

func (c *client) peakMemory() int64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.process.Process.Pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes int64
	_, scanErr := fmt.Sscan(peak, &kibibytes)
	c.fail(cmp.Or(err, scanErr))
	return kibibytes << 10
}
