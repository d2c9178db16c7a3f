package lessons

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// decode reads YAML that follows some lines of a file, and refuses a key that into has no field for.
func (f folder) decode(file string, after int, text string, into any) error {
	tokens := lexer.Tokenize(text)
	if line, err := screenTokens(tokens); err != nil {
		return f.errorf(file, after+line, "%w", err)
	}
	tree, err := parser.Parse(tokens, 0)
	if err == nil {
		var body ast.Node
		var line int
		if body, line, err = screenTree(tree); err != nil {
			return f.errorf(file, after+line, "%w", err)
		}
		if body != nil {
			err = yaml.NodeToValue(body, into, yaml.Strict())
		}
	}
	if mistake, ok := errors.AsType[yaml.Error](err); ok {
		line := mistake.GetToken().Position.Line
		return f.errorf(file, after+line, "%s", explainYAML(mistake.GetMessage(), text, line))
	}
	if err != nil {
		return f.errorf(file, after, "%w", err)
	}
	return nil
}

// deepestYAML is far below the parser's own limit, which it takes gigabytes to reach.
const deepestYAML = 100

// screenTokens refuses, with its line, what the decoder would misread, or the parser take far more memory for than its text.
func screenTokens(tokens token.Tokens) (line int, err error) {
	brackets, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.TagType: // the decoder drops one from text, and panics on one where it wants a list
			return t.Position.Line, errors.New("put a value that starts with ! in quotes")
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		case token.SequenceEntryType, token.MappingKeyType:
			if dashes++; t.Position.Line != line {
				line, dashes = t.Position.Line, 1
			}
		}
		if max(brackets, dashes) > deepestYAML {
			return t.Position.Line, fmt.Errorf("this nests more than %d levels deep", deepestYAML)
		}
	}
	return 0, nil
}

// screenTree gives a file's one document, or nil if it is empty. It refuses aliases that would multiply as they are decoded.
func screenTree(tree *ast.File) (body ast.Node, line int, err error) {
	for _, document := range tree.Docs {
		switch {
		case document.Body == nil || document.Body.Type() == ast.DirectiveType:
		case body != nil:
			return nil, cmp.Or(document.Start, document.Body.GetToken()).Position.Line, errors.New("what follows would not be read: take out the line of three dashes or dots")
		default:
			body = document.Body
			ast.Walk(nestedAliases{line: &line}, body)
		}
	}
	if line > 0 {
		return nil, line, errors.New("an anchor cannot hold an alias: write the value out")
	}
	return body, 0, nil
}

// nestedAliases finds the line of the first alias inside an anchor.
type nestedAliases struct {
	anchored bool
	line     *int
}

func (n nestedAliases) Visit(node ast.Node) ast.Visitor {
	switch node.(type) {
	case *ast.AnchorNode:
		n.anchored = true
	case *ast.AliasNode:
		if n.anchored {
			*n.line = cmp.Or(*n.line, node.GetToken().Position.Line)
		}
	}
	return n
}

// explainYAML names the cause of a mistake on a line, where the parser's message does not.
func explainYAML(message, text string, line int) string {
	lines := strings.Split(text, "\n")
	source := lines[min(max(line, 1), len(lines))-1]
	switch {
	case strings.HasPrefix(strings.TrimLeft(source, " "), "\t"):
		return "this line is indented with a tab, and YAML allows only spaces"
	case strings.Contains(source, "\u00a0"):
		return message + "; the line has a no-break space, as text pasted from a web page may: type a plain one"
	case strings.Contains(message, "mapping value is not allowed"):
		return `put the value in quotes if it holds ": ", or else line this key up with those above it`
	}
	return message
}

// itemLines finds where the items of a YAML list start. If they have no dashes, all are on line 1.
func itemLines(text string) (lines []int) {
	dash := ""
	for i, line := range strings.Split(text, "\n") {
		if rest := strings.TrimLeft(line, " "); dash == "" && strings.HasPrefix(rest, "-") && rest != "---" {
			dash = line[:len(line)-len(rest)+1]
		}
		if dash != "" && strings.HasPrefix(line, dash) {
			lines = append(lines, i+1)
		}
	}
	if lines == nil {
		return []int{1}
	}
	return lines
}
