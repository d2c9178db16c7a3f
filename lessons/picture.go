package lessons

import (
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"html/template"
	"io"
	"slices"
	"strings"
)

// A picture becomes part of the page, so that it can use the theme's colours.
// It is therefore held to shapes and text: nothing that runs, loads or links.
var (
	pictureElements   = strings.Fields("svg g rect circle ellipse line polyline polygon path text tspan")
	pictureAttributes = strings.Fields(`viewBox transform x y dx dy x1 y1 x2 y2 cx cy r rx ry width height d points
		opacity fill stroke stroke-width stroke-dasharray stroke-linecap stroke-linejoin
		font-family font-size font-style font-weight text-anchor dominant-baseline`)
)

// picture rewrites an SVG file as an element of the page.
func (f folder) picture(file, svg, description string) (template.HTML, error) {
	var out strings.Builder
	decoder := xml.NewDecoder(strings.NewReader(svg))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return template.HTML(strings.TrimSpace(out.String())), nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = writeTag(&out, token, description)
		case xml.EndElement:
			fmt.Fprintf(&out, "</%s>", token.Name.Local)
		case xml.CharData:
			out.WriteString(html.EscapeString(string(token)))
		}
		if err != nil {
			line, _ := decoder.InputPos()
			return "", f.errorf(file, line, "%w", err)
		}
	}
}

func writeTag(out *strings.Builder, tag xml.StartElement, description string) error {
	if !slices.Contains(pictureElements, tag.Name.Local) {
		return fmt.Errorf("a picture cannot hold <%s>, only %s", tag.Name.Local, strings.Join(pictureElements, ", "))
	}
	out.WriteString("<" + tag.Name.Local)
	if tag.Name.Local == "svg" {
		fmt.Fprintf(out, ` class="picture" role="img" aria-label="%s"`, html.EscapeString(description))
	}
	for _, attribute := range tag.Attr {
		switch name := attribute.Name.Local; {
		case slices.Contains(pictureAttributes, name):
			fmt.Fprintf(out, ` %s="%s"`, name, html.EscapeString(attribute.Value))
		case name != "xmlns":
			return fmt.Errorf("a picture cannot use the attribute %s", name)
		}
	}
	out.WriteString(">")
	return nil
}
