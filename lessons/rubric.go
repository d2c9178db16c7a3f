package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpglass/warpglass/internal/judge"
	"github.com/warpglass/warpglass/sim"
	"github.com/warpglass/warpglass/sim/diag"
)

const rubricFile = "check.yaml"

// criterionPlan is an item of check.yaml. judge.Criterion explains its fields.
type criterionPlan struct {
	Title       string   `yaml:"title"`
	Points      *float64 `yaml:"points"`
	Advice      string   `yaml:"advice"`
	Hidden      bool     `yaml:"hidden"`
	Independent bool     `yaml:"independent"`

	Harness string    `yaml:"harness"`
	Cases   []string  `yaml:"cases"`
	Runs    []runPlan `yaml:"runs"`
	Seconds float64   `yaml:"seconds"`

	SameOutput bool         `yaml:"same_output"`
	AnyOrder   bool         `yaml:"any_order"`
	Ignore     string       `yaml:"ignore"`
	Tolerance  string       `yaml:"tolerance"`
	Absolute   string       `yaml:"absolute"`
	Allow      []string     `yaml:"allow"`
	Forbid     []string     `yaml:"forbid"`
	Demands    []demandPlan `yaml:"demands"`
}

type runPlan struct {
	Input inputPlan `yaml:",inline"`
	Name  string    `yaml:"name"`
	// Output is the file of what must be printed.
	Output string `yaml:"output"`
	// Writes name the files that must be written. "NAME like PATH" gives one's expected contents.
	Writes   []string `yaml:"writes"`
	ExitCode int      `yaml:"exit_code"`
}

type demandPlan struct {
	Count   string `yaml:"count"`
	Called  string `yaml:"called"`
	AtLeast string `yaml:"at_least"`
	AtMost  string `yaml:"at_most"`
}

func (f folder) loadCriteria(input sim.Input) (criteria []judge.Criterion, err error) {
	err = loadList(f, rubricFile, func(plan criterionPlan, _ int) error {
		if slices.ContainsFunc(criteria, func(c judge.Criterion) bool { return c.Title == plan.Title }) {
			return errors.New("another criterion has the same title")
		}
		c, err := f.loadCriterion(plan)
		for i := range c.Cases {
			if c.Harness != "" {
				c.Cases[i].Input.Files = input.Files
			}
		}
		criteria = append(criteria, c)
		return err
	})
	if err == nil && !slices.ContainsFunc(criteria, func(c judge.Criterion) bool { return !c.Hidden }) {
		err = f.errorf(rubricFile, 1, "Check needs a criterion that is not hidden")
	}
	return criteria, err
}

func (p criterionPlan) validate() error {
	_, badPattern := regexp.Compile(p.Ignore)
	switch {
	case p.Title == "":
		return errors.New("a criterion needs a title")
	case (p.Harness == "") != (len(p.Cases) == 0):
		return errors.New("a criterion has both a harness and cases, or neither")
	case p.Harness != "" && p.Runs != nil:
		return errors.New("a criterion has a harness or runs, not both")
	case p.Points != nil && !(*p.Points >= 0 && *p.Points <= 1e6):
		return errors.New("points are from 0 to a million")
	case !(p.Seconds >= 0 && p.Seconds <= judge.MaxSeconds):
		return fmt.Errorf("a run may be allowed up to %d seconds", judge.MaxSeconds)
	case badPattern != nil:
		return fmt.Errorf("ignore: %w", badPattern)
	case slices.ContainsFunc(p.Allow, func(kind string) bool {
		return slices.Contains([]diag.Kind{diag.Compile, diag.Unsupported, diag.Limit, diag.Internal}, diag.Kind(kind))
	}):
		return errors.New("a program that cannot compile or finish cannot be allowed")
	}
	return checkKinds(slices.Concat(p.Allow, p.Forbid)...)
}

func (f folder) loadCriterion(p criterionPlan) (c judge.Criterion, err error) {
	if err := p.validate(); err != nil {
		return c, err
	}
	c = judge.Criterion{
		Title: p.Title, Points: *cmp.Or(p.Points, new(1.0)), Advice: p.Advice, Hidden: p.Hidden, Independent: p.Independent,
		Seconds: p.Seconds, Allow: p.Allow, Forbid: p.Forbid,
		Comparison: judge.Comparison{SameOutput: p.SameOutput, AnyOrder: p.AnyOrder, Ignore: p.Ignore},
	}
	if p.Tolerance != "" {
		c.Tolerance = new(float64)
		if *c.Tolerance, err = margin("tolerance", p.Tolerance); err != nil {
			return c, err
		}
	}
	if c.Absolute, err = margin("absolute", cmp.Or(p.Absolute, "0")); err != nil {
		return c, err
	}
	if p.Harness != "" {
		if err := f.loadHarness(&c, p); err != nil {
			return c, err
		}
	}
	for _, run := range p.Runs {
		each, err := f.loadRun(run)
		if err != nil {
			return c, err
		}
		c.Cases = append(c.Cases, each)
	}
	for _, plan := range p.Demands {
		demand, err := plan.parse(c.Parameters)
		if err != nil {
			return c, err
		}
		c.Demands = append(c.Demands, demand)
	}
	return c, nil
}

// margin is read as text because YAML takes 1e-3 for a word.
func margin(key, text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(value >= 0 && value < 1e30) {
		return 0, fmt.Errorf("%s is a number from 0 up, such as 0.001, not %s", key, text)
	}
	return value, nil
}

var (
	harnessHead      = regexp.MustCompile(`(?m)^HARNESS\(((?:\s*int\s+\w+\s*,?){0,6})\)`)
	harnessParameter = regexp.MustCompile(`int\s+(\w+)`)
)

func (f folder) loadHarness(c *judge.Criterion, p criterionPlan) (err error) {
	if c.Harness, err = f.read(p.Harness); err != nil {
		return err
	}
	head := harnessHead.FindStringSubmatch(c.Harness)
	if head == nil || !strings.Contains(c.Harness, `"check.h"`) {
		return f.errorf(p.Harness, 1, `a harness includes "check.h", and has a line such as HARNESS(int n) { with up to six ints`)
	}
	for _, parameter := range harnessParameter.FindAllStringSubmatch(head[1], -1) {
		c.Parameters = append(c.Parameters, parameter[1])
	}
	for _, text := range p.Cases {
		if n, err := judge.CountNumbers(text); err != nil {
			return err
		} else if n != len(c.Parameters) {
			return fmt.Errorf("the case %q has %d numbers, but the harness takes %d: (%s)", text, n, len(c.Parameters), head[1])
		}
		c.Cases = append(c.Cases, judge.Case{Text: text})
	}
	return nil
}

func (f folder) loadRun(run runPlan) (c judge.Case, err error) {
	if run.Name == "" {
		return c, errors.New(`a run needs a name, which ends the sentence "Tried with"`)
	}
	c = judge.Case{Text: run.Name, ExitCode: run.ExitCode}
	if c.Input, err = f.loadInput(run.Input); err != nil {
		return c, err
	}
	if run.Output != "" {
		data, err := f.readData(run.Output)
		if c.Output = new(string(data)); err != nil {
			return c, err
		}
	}
	for _, line := range run.Writes {
		name, expected, given := strings.Cut(line, " like ")
		file := sim.DataFile{Name: slashed(name)}
		if given {
			if file.Data, err = f.readData(expected); err != nil {
				return c, err
			}
		}
		c.Writes = append(c.Writes, file)
	}
	return c, nil
}

func (p demandPlan) parse(parameters []string) (d judge.Demand, err error) {
	switch {
	case p.Count == "" || p.AtLeast+p.AtMost == "":
		return d, errors.New("a demand has a count, and at_least or at_most")
	case p.Called == "":
		return d, fmt.Errorf(`a demand needs "called:", with the learner's words for %s`, p.Count)
	}
	read := func(text string) *judge.Expr {
		if text == "" {
			return nil
		}
		tree, mistake := parser.ParseExpr(text)
		var e judge.Expr
		if mistake == nil {
			e, mistake = convertExpr(tree, parameters)
		}
		if mistake != nil {
			err = fmt.Errorf("in %q: %w", text, mistake)
		}
		return &e
	}
	d = judge.Demand{Called: p.Called, Count: *read(p.Count), AtLeast: read(p.AtLeast), AtMost: read(p.AtMost)}
	return d, err
}

// expr = number | parameter | count | "(" expr ")" | expr ("+" | "-" | "*" | "/") expr
// count = ["reference."] name ["(" string ")"]
func convertExpr(tree ast.Expr, parameters []string) (e judge.Expr, err error) {
	switch tree := tree.(type) {
	case *ast.ParenExpr:
		return convertExpr(tree.X, parameters)
	case *ast.BasicLit:
		e.Number, err = strconv.ParseFloat(tree.Value, 64)
		return e, err
	case *ast.Ident:
		if !slices.Contains(parameters, tree.Name) && !slices.Contains(judge.Counts(), tree.Name) {
			err = fmt.Errorf("%s is not a parameter of the harness, nor one of the counts: %s", tree.Name, strings.Join(judge.Counts(), ", "))
		}
		return judge.Expr{Name: tree.Name}, err
	case *ast.SelectorExpr:
		if whose, ok := tree.X.(*ast.Ident); ok && whose.Name == referenceName {
			e, err = convertExpr(tree.Sel, nil)
			e.Reference = true
			return e, err
		}
	case *ast.CallExpr:
		if e, err = convertExpr(tree.Fun, nil); err != nil {
			return e, err
		}
		if len(tree.Args) == 1 && e.Name != "" {
			if name, ok := tree.Args[0].(*ast.BasicLit); ok && name.Kind == token.STRING {
				e.Of, err = strconv.Unquote(name.Value)
				return e, err
			}
		}
	case *ast.BinaryExpr:
		if slices.Contains([]token.Token{token.ADD, token.SUB, token.MUL, token.QUO}, tree.Op) {
			left, leftErr := convertExpr(tree.X, parameters)
			right, rightErr := convertExpr(tree.Y, parameters)
			return judge.Expr{Op: tree.Op.String(), Operands: []judge.Expr{left, right}}, cmp.Or(leftErr, rightErr)
		}
	}
	return e, errors.New(`use only numbers, names, + - * /, reference.COUNT and COUNT("name")`)
}
