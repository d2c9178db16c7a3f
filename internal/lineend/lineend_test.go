package lineend

import "testing"

func TestEachLineEnd(t *testing.T) {
	for _, c := range []struct{ text, marked, unix string }{
		{"a\nb", "a\nb", "a\nb"},
		{"a\r\nb\r\n", "a\r\nb\r\n", "a\nb\n"},
		{"a\r\rb\r", "a\n\nb\n", "a\n\nb\n"},
		{"a\rb\r\nc\n", "a\nb\r\nc\n", "a\nb\nc\n"},
		{"a\r\r\nb", "a\r\r\nb", "a\nb"},
	} {
		if marked, unix := Mark(c.text), Unix(c.text); marked != c.marked || unix != c.unix {
			t.Errorf("%q gives %q and %q, want %q and %q", c.text, marked, unix, c.marked, c.unix)
		}
	}
}
