// Package compile turns the checked program into bytecode. Linking numbers its
// functions and globals; each function is then compiled when first called, for
// the side that calls it:
//
//	lower     the tree to blocks of instructions on unlimited registers, inlining calls
//	simplify  copies, repeated and unused temporaries, invariants of loops
//	fuse      round a product and a sum once, where nvcc does
//	diverge   find where lanes can part, and so which registers must be vectors
//	select    the forms of addresses and operands that the VM has
//	sweep     mark the host's loops whose rounds may run in lanes
//	emit      lay out the frame and the code
//
// No pass adds, drops or merges an access that the learner wrote, and a named
// variable is written at its own statement.
package compile

// registerWork is the weight of compiling, for each register of the lowered code.
const registerWork = 500

// prepare takes a function through every pass but the last.
func (r *loaded) prepare(key sided) *function {
	f := r.lower(r.Funcs[key.index], key.onDevice)
	explains := r.Explains && key.onDevice || r.ExplainsHost && !key.onDevice
	if explains {
		f.findFlows()
	}
	if f.optimise(); explains {
		f.markFlows()
	}
	f.layOutFrame()
	f.out.Work = registerWork * int64(len(f.regs))
	return f
}

func (f *function) optimise() {
	if f.onDevice && !f.out.Source.Kernel { // the lanes may have been given different arguments
		f.varying = f.params
	}
	f.prune()
	f.dropUnused()
	f.zeroUnset()
	outline := f.beginOutline()
	f.simplify()
	f.fuseProducts()
	f.endOutline(outline)
	f.diverge()
	f.selectAddresses()
	f.hoist()
	f.simplify()
	f.diverge()
	f.fuseScalars()
	f.addPauses()
	f.legalise()
	f.findSweeps()
}
