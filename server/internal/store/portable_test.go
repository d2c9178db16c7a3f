package store_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/jmoiron/sqlx"

	"github.com/warpglass/warpglass/server/internal/store/storetest"
)

var (
	statement = regexp.MustCompile(`^\s*(SELECT|INSERT|UPDATE|DELETE|WITH)\s`)
	writes    = regexp.MustCompile(`\b(INSERT|UPDATE|DELETE)\s`)
	fieldName = regexp.MustCompile(`([\s(]):\w+`)
)

// Most whole-server tests use SQLite, which takes much that PostgreSQL does not. So PostgreSQL
// checks the names, types and grammar of every statement.
func TestPostgresAcceptsEveryStatement(t *testing.T) {
	pool := storetest.Open(t, storetest.Postgres(t)).Pool()
	eachStatement(t, func(place token.Position, _ ast.Expr, query string) {
		prepared, err := pool.PrepareContext(t.Context(), sqlx.Rebind(sqlx.DOLLAR, fieldName.ReplaceAllString(query, "$1?")))
		if err != nil {
			t.Errorf("%v: %v", place, err)
			return
		}
		succeed(t, prepared.Close())
	})
}

// A write that takes no turn can wait seconds for SQLite's lock, while those in the queue pass it.
func TestNoWriteIsRunAsARead(t *testing.T) {
	eachStatement(t, func(place token.Position, callee ast.Expr, query string) {
		if name, _, _ := strings.Cut(types.ExprString(callee), "["); (name == "one" || name == "all") && writes.MatchString(query) {
			t.Errorf("%v: %s is for reading: use change or returning", place, name)
		}
	})
}

// eachStatement finds those that are written out whole as an argument.
func eachStatement(t *testing.T, check func(place token.Position, callee ast.Expr, query string)) {
	t.Helper()
	files, err := filepath.Glob("*.go")
	succeed(t, err)
	places, checked := token.NewFileSet(), 0
	for _, name := range files {
		if strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "backup") { // a backup is always SQLite's
			continue
		}
		file, err := parser.ParseFile(places, name, nil, 0)
		succeed(t, err)
		for node := range ast.Preorder(file) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			for _, argument := range call.Args {
				if query := textOf(argument); statement.MatchString(query) {
					checked++
					check(places.Position(argument.Pos()), call.Fun, query)
				}
			}
		}
	}
	if checked < 100 {
		t.Errorf("found only %d statements", checked)
	}
}

// textOf is "" for anything but a string literal.
func textOf(node ast.Expr) (text string) {
	if literal, ok := node.(*ast.BasicLit); ok {
		text, _ = strconv.Unquote(literal.Value)
	}
	return text
}
