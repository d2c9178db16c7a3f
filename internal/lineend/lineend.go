// Package lineend decides where the lines of a text end, so that the compiler,
// its messages and the readers of courses and rosters all count alike.
package lineend

import (
	"regexp"
	"strings"
)

var returns = regexp.MustCompile(`\r+\n?`)

// Mark has every line but the last end in a line feed, and moves no byte. As under gcc, a
// carriage return with no line feed after it ends a line too. Those before a line feed
// stay, and end no line of their own: a file that was converted twice has two.
func Mark(text string) string {
	if strings.Count(text, "\r") == strings.Count(text, "\r\n") {
		return text
	}
	return returns.ReplaceAllStringFunc(text, func(end string) string {
		if strings.HasSuffix(end, "\n") {
			return end
		}
		return strings.Repeat("\n", len(end))
	})
}

// Unix has every line but the last end in a line feed alone.
func Unix(text string) string { return strings.ReplaceAll(Mark(text), "\r", "") }
