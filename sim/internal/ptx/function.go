package ptx

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// lack is the panic for what cannot be translated, in words that follow "the simulator lacks".
type lack string

// function is the translation of one statement. Every register holds bare bits, in
// a variable with a name of our own.
type function struct {
	declarations, body strings.Builder
	// scopes has the registers of the statement, and then those of each open brace.
	scopes    []map[string]register
	variables int
	// labels says of each label whether it has been placed; labelOrder numbers them.
	labels     map[string]bool
	labelOrder []string
	carries    bool
}

type register struct {
	variable    string
	isPredicate bool
}

// translate writes the function for a statement, whose parameters are its operands.
func translate(name string, s statement) string {
	var classes, parameters []string
	for i, constraint := range s.constraints {
		reference := ""
		if isOutput(constraint) {
			reference = "&"
		}
		classes, parameters = append(classes, fmt.Sprint("class T", i)), append(parameters, fmt.Sprintf("T%d %sp%[1]d", i, reference))
	}
	head := ""
	if classes != nil {
		head = "template <" + strings.Join(classes, ", ") + "> "
	}
	sides, body := "__host__ __device__", ""
	switch lines, missing := translateBody(s); {
	case missing != "":
		body = fmt.Sprintf("__lacks(%+q);", missing)
	case lines != "":
		sides, body = "__device__", lines
	}
	return fmt.Sprintf("%sstatic inline %s void %s(%s) {\n%s}\n", head, sides, name, strings.Join(parameters, ", "), body)
}

func isOutput(constraint string) bool { return strings.ContainsAny(constraint, "=+") }

// constraintTypes are the types of the registers that operands go in.
var constraintTypes = map[string]string{"h": "u16", "r": "u32", "l": "u64", "n": "u64", "f": "f32", "d": "f64"}

type patterns struct{ comment, word, number *regexp.Regexp }

var syntax = sync.OnceValue(func() patterns {
	return patterns{
		comment: regexp.MustCompile(`//.*|(?s)/\*.*?\*/`),
		word:    regexp.MustCompile(`[\w%$.]+(?:::[\w.]+)*|\S`),
		number:  regexp.MustCompile(`^\d+\.\d*(?:[eE]\d+)?$`),
	}
})

// mostWords keeps a translation far below the preprocessor's limits.
const mostWords = 10_000

func translateBody(s statement) (body string, missing lack) {
	defer func() {
		if r := recover(); r != nil {
			var known bool
			if missing, known = r.(lack); !known {
				panic(r)
			}
		}
	}()
	text := syntax().comment.ReplaceAllString(strings.NewReplacer("%%", "%", "%=", "").Replace(s.text), " ")
	words := syntax().word.FindAllString(text, mostWords)
	switch len(words) {
	case 0:
		return "", ""
	case mostWords:
		panic(lack("inline PTX of this length"))
	}
	f := &function{scopes: []map[string]register{{}}, labels: map[string]bool{}}
	var results strings.Builder
	for i, constraint := range s.constraints {
		t, ok := typeNamed(constraintTypes[strings.TrimLeft(constraint, "=+&")])
		if !ok {
			panic(lack(fmt.Sprintf("the constraint %q of inline assembly", constraint)))
		}
		r := f.declare(fmt.Sprint("%", i), t)
		if !strings.Contains(constraint, "=") {
			fmt.Fprintf(&f.body, "%s = %s;\n", r, t.toBits(fmt.Sprint("p", i)))
		}
		if isOutput(constraint) {
			fmt.Fprintf(&results, "p%d = (T%[1]d)%s;\n", i, t.fromBits(r))
		}
	}
	for len(words) > 0 {
		words = f.statement(words)
	}
	for _, label := range f.labelOrder {
		if !f.labels[label] {
			panic(lack("a jump out of an asm statement, to " + label))
		}
	}
	return f.declarations.String() + f.body.String() + results.String(), ""
}

func (f *function) declare(name string, t scalar) (variable string) {
	variable, holder := fmt.Sprint("r", f.variables), "unsigned"
	if f.variables++; f.variables > mostWords {
		panic(lack("inline PTX with this many registers"))
	}
	if t.bits == 64 {
		holder = "unsigned long long"
	}
	f.scopes[len(f.scopes)-1][name] = register{variable, t == predicate}
	fmt.Fprintf(&f.declarations, "%s %s = 0;\n", holder, variable)
	return variable
}

// register finds the innermost of a name. It has no variable if there is none.
func (f *function) register(name string) register {
	for _, scope := range slices.Backward(f.scopes) {
		if r, ok := scope[name]; ok {
			return r
		}
	}
	return register{}
}

func (f *function) label(name string) string {
	if _, known := f.labels[name]; !known {
		f.labels[name], f.labelOrder = false, append(f.labelOrder, name)
	}
	return fmt.Sprint("label", slices.Index(f.labelOrder, name))
}

// statement translates the start of a list, and gives the rest.
//
//	statement = "{" | "}" | label ":" | ".reg" type names ";" | ["@" ["!"] predicate] opcode operands ";"
func (f *function) statement(words []string) (rest []string) {
	switch {
	case words[0] == "{":
		f.scopes = append(f.scopes, map[string]register{})
		return words[1:]
	case words[0] == "}" && len(f.scopes) > 1:
		f.scopes = f.scopes[:len(f.scopes)-1]
		return words[1:]
	case words[0] == "}" || words[0] == ";":
		return words[1:]
	case len(words) > 1 && words[1] == ":" && !f.labels[words[0]]:
		fmt.Fprintf(&f.body, "%s:;\n", f.label(words[0]))
		f.labels[words[0]] = true
		return words[2:]
	}
	end := slices.Index(words, ";")
	if end < 0 {
		end = len(words)
	}
	words, rest = words[:end], words[end:]
	if strings.HasPrefix(words[0], ".reg") {
		f.declareAll(words)
		return rest
	}
	in := &instruction{function: f}
	var guard []string
	switch {
	case words[0] != "@":
	case len(words) > 3 && words[1] == "!":
		guard, words = words[1:3], words[3:]
	case len(words) > 2:
		guard, words = words[1:2], words[2:]
	}
	in.read(words)
	if guard != nil {
		fmt.Fprintf(&f.body, "if (%s) ", in.valueOf(guard, predicate))
	}
	fmt.Fprintf(&f.body, "{ %s }\n", in.translate())
	return rest
}

// declareAll reads ".reg .u32 a, b<3>", in which b<3> is b0 to b2.
func (f *function) declareAll(words []string) {
	typeName, names := strings.TrimPrefix(words[0], ".reg"), words[1:]
	if typeName == "" && len(names) > 0 {
		typeName, names = names[0], names[1:]
	}
	t, ok := typeNamed(strings.TrimPrefix(typeName, "."))
	if !ok {
		panic(lack("PTX registers of the type " + typeName))
	}
	for name := range strings.SplitSeq(strings.Join(names, ""), ",") {
		stem, count, several := strings.Cut(strings.TrimSuffix(name, ">"), "<")
		if !several {
			f.declare(name, t)
		}
		n, _ := strconv.Atoi(count)
		for i := range n {
			f.declare(fmt.Sprint(stem, i), t)
		}
	}
}
