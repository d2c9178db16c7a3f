package syntax

import (
	"github.com/warpglass/warpglass/sim/diag"
	"github.com/warpglass/warpglass/sim/internal/token"
)

// launch = "<<<" grid "," block ["," bytes ["," stream]] ">>>"
func (p *parser) launch() (config []Expr) {
	start := p.at
	const form = "write kernel<<<blocks, threads>>>(arguments)"
	for i := 2; !p.chevronsAt(i); i++ {
		if t := p.ahead(i); t.Text == ";" || t.Kind == token.EOF {
			p.fail(p.token().Span, "a launch ends with three angle brackets", form)
		}
	}
	p.at += 2
	p.commaList(">", func() { config = append(config, p.clause()) })
	for range 3 {
		p.expect(">")
	}
	if len(config) < 2 || len(config) > 4 {
		p.fail(p.since(start).Span, "a launch needs the number of blocks and the number of threads in each",
			form+"; shared bytes and a stream may follow")
	}
	return config
}

func (p *parser) chevronsAt(i int) bool {
	return p.ahead(i).Text == ">" && p.ahead(i+1).Text == ">" && p.ahead(i+2).Text == ">"
}

// refuseTwoChevrons explains "kernel<<1, 32>>(x)", which parses as two shifts.
func (p *parser) refuseTwoChevrons() {
	if p.scope.lookup(p.previous().Text).class&isKernel == 0 {
		return
	}
	p.stop(diag.Compile, p.token().Span, "a launch needs three angle brackets on each side",
		"write "+p.previous().Text+"<<<blocks, threads>>>(arguments)")
}
