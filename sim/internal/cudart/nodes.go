package cudart

import (
	"slices"

	"github.com/warpglass/warpglass/sim/internal/amount"
	"github.com/warpglass/warpglass/sim/internal/libc"
	"github.com/warpglass/warpglass/sim/internal/native"
)

// reader checks the arguments from i on, and makes the work that they describe. The
// same one serves a stream, a new node and a changed node. Nil is nothing to do.
type reader func(c *call, i int) work

func nodeFunctions() table {
	t := table{
		"cudaGraphAddEmptyNode":      adding(func(*call, int) work { return marker{} }),
		"cudaGraphAddChildGraphNode": adding((*call).readChild),
		"cudaGraphAddMemAllocNode":   adding((*call).readAllocationNode),
		"cudaGraphAddMemFreeNode":    adding(func(c *call, i int) work { return c.readGraphFree(get[*graph](c, 1), i) }),

		"cudaGraphKernelNodeGetParams": (*call).getKernelParams,
		"cudaGraphMemcpyNodeGetParams": func(c *call) { workOf[*transfer](c).describe(c) },
		"cudaGraphMemsetNodeGetParams": func(c *call) { workOf[*fill](c).describe(c) },
		"cudaGraphHostNodeGetParams": func(c *call) {
			f := workOf[*callback](c)
			c.putFields(1, map[string]int64{"fn": int64(f.function), "userData": int64(f.data)})
		},
		"cudaGraphChildGraphNodeGetGraph":  func(c *call) { c.put(1, int64(workOf[*child](c).graph.handle)) },
		"cudaGraphEventRecordNodeGetEvent": func(c *call) { c.getNodeEvent(recordNode) },
		"cudaGraphEventWaitNodeGetEvent":   func(c *call) { c.getNodeEvent(waitNode) },

		"cudaGraphExecChildGraphNodeSetParams": (*call).updateChild,
	}
	for _, form := range []struct {
		node, setter, suffix string
		read                 reader
	}{
		{"KernelNode", "SetParams", "", (*call).readKernelParams},
		{"MemcpyNode", "SetParams", "", (*call).readCopy3D},
		{"MemcpyNode", "SetParams", "1D", (*call).readCopy},
		{"MemcpyNode", "SetParams", "ToSymbol", symbolCopy(0)},
		{"MemcpyNode", "SetParams", "FromSymbol", symbolCopy(1)},
		{"MemsetNode", "SetParams", "", (*call).readFillParams},
		{"HostNode", "SetParams", "", (*call).readHostParams},
		{"EventRecordNode", "SetEvent", "", eventReader(recordNode)},
		{"EventWaitNode", "SetEvent", "", eventReader(waitNode)},
	} {
		t["cudaGraphAdd"+form.node+form.suffix] = adding(form.read)
		t["cudaGraph"+form.node+form.setter+form.suffix] = func(c *call) { c.replace(&get[*node](c, 0).work, form.read(c, 1)) }
		t["cudaGraphExec"+form.node+form.setter+form.suffix] = func(c *call) { c.replace(&c.step().work, form.read(c, 2)) }
	}
	return t
}

// adding is the function that adds a node: its arguments are the result, the
// graph, the nodes to follow and their count, and then the work.
func adding(read reader) function {
	return func(c *call) {
		c.result(0)
		g := get[*graph](c, 1)
		var after []*node
		for i := range c.size(3) {
			n := c.nodeIn(g, 2, i)
			c.Charge(i)
			c.require(!slices.Contains(after, n), "a node is listed twice among those to wait for")
			after = append(after, n)
		}
		c.put(0, int64(c.addNode(g, c.nodeWork(read(c, 4)), after).handle))
	}
}

func (c *call) nodeWork(w work) work {
	c.require(w != nil, "a node must copy or set at least one byte")
	return w
}

func (c *call) replace(old *work, w work) {
	c.require(c.nodeWork(w).nodeType() == (*old).nodeType(), "the node is of another type")
	if l, ok := w.(*launch); ok && isCooperative(*old) { // an attribute of the node, which its parameters leave alone
		l.Cooperative = true
		c.checkResident(c.Kernel(l.Kernel), l.Launch)
	}
	c.hold(footprint(w) - footprint(*old))
	*old = w
}

// workOf is the work of the node that the first argument names.
func workOf[T work](c *call) T {
	w, ok := get[*node](c, 0).work.(T)
	c.require(ok, "the node is of another type")
	return w
}

func (c *call) getNodeEvent(kind nodeType) {
	w := workOf[*eventWork](c)
	c.require(w.kind == kind, "the node is of another type")
	c.put(1, int64(w.handle))
}

func (c *call) readChild(i int) work { return &child{graph: c.clone(get[*graph](c, i))} }

func (c *call) readHostParams(i int) work {
	params := c.object(i)
	return c.newCallback(params.pointer("fn"), uint64(params.int("userData")))
}

func (c *call) readKernelParams(i int) work {
	params := c.object(i)
	if params.int("extra") != 0 {
		libc.Unsupported(c.Call, "kernel arguments that are packed in extra")
	}
	kernel := params.pointer("func")
	return c.newLaunch(c.launchable(kernel), native.Launch{
		Kernel: kernel, Grid: params.at("gridDim").dim3(), Block: params.at("blockDim").dim3(),
		SharedBytes: uint64(params.int("sharedMemBytes")), Args: c.kernelArguments(kernel, params.pointer("kernelParams")),
	})
}

// getKernelParams lends the program a copy of the arguments, after an array of their addresses.
func (c *call) getKernelParams() {
	const alignment = 16
	l := workOf[*launch](c)
	offsets := []int64{amount.RoundUp(8*int64(len(l.Args)), alignment)}
	for i, arg := range l.Args {
		offsets = append(offsets, amount.RoundUp(offsets[i]+int64(len(arg)), alignment))
	}
	array := c.lend(&get[*node](c, 0).lent, offsets[len(l.Args)])
	for i, arg := range l.Args {
		libc.Store(c.Call, array.Add(8*int64(i)), 8, uint64(array.Add(offsets[i])))
		c.Write(array.Add(offsets[i]), arg)
	}
	fields := map[string]int64{"func": int64(l.Kernel), "sharedMemBytes": int64(l.SharedBytes), "kernelParams": int64(array)}
	for axis, name := range []string{"x", "y", "z"} {
		fields["gridDim."+name], fields["blockDim."+name] = int64(l.Grid[axis]), int64(l.Block[axis])
	}
	c.putFields(1, fields)
}
