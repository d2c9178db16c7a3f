package lessons

import (
	"regexp"
	"slices"
	"testing"

	"github.com/warpglass/warpglass/web"
)

func TestAPageCanNameEachOfTheVisualizersViews(t *testing.T) {
	list, err := web.Sources.ReadFile("src/views/list.ts")
	if err != nil {
		t.Fatal(err)
	}
	var tabs []string
	for _, found := range regexp.MustCompile(`\bname: "(\w+)"`).FindAllSubmatch(list, -1) {
		tabs = append(tabs, string(found[1]))
	}
	// These two are empty until a question is asked, or a race is opened.
	tabs = slices.DeleteFunc(tabs, func(name string) bool { return name == "Why" || name == "Race" })
	if !slices.Equal(tabs, views) {
		t.Errorf("web/src/views/list.ts has %v, but pages.go has %v", tabs, views)
	}
}
