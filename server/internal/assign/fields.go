package assign

import (
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/warpglass/warpglass/server/internal/site"
	"github.com/warpglass/warpglass/server/internal/store"
)

// fieldLayout is what an input of type datetime-local sends.
const fieldLayout = "2006-01-02T15:04"

// fields reads a form, and keeps the first mistake in it.
type fields struct {
	r   *http.Request
	err error
}

func (f *fields) refuse(format string, args ...any) {
	if f.err == nil {
		f.err = site.Invalid(format, args...)
	}
}

func (f *fields) value(name string) string { return strings.TrimSpace(f.r.PostFormValue(name)) }

func (f *fields) text(name, label string, most int) string {
	text := strings.ReplaceAll(f.value(name), "\r\n", "\n")
	if utf8.RuneCountInString(text) > most {
		f.refuse("%s is too long: the limit is %d characters.", label, most)
	}
	return text
}

// number is 0 if the field is empty, and is rounded to hundredths.
func (f *fields) number(name, label string, most float64) float64 {
	if f.value(name) == "" {
		return 0
	}
	n, err := strconv.ParseFloat(f.value(name), 64)
	if err != nil || math.IsNaN(n) || n < 0 || n > most {
		f.refuse("%s must be a number from 0 to %s.", label, points(most))
		return 0
	}
	return store.Hundredths(math.Abs(n)) // -0 is a number too
}

// whole is 0 if the field is empty.
func (f *fields) whole(name, label string, least, most int) int {
	n, err := strconv.Atoi(f.value(name))
	if f.value(name) != "" && (err != nil || n < least || n > most) {
		f.refuse("%s must be a whole number from %d to %d, or empty.", label, least, most)
	}
	return n
}

// start is the start of a minute in the class's time zone, or 0 if the field is empty.
func (f *fields) start(name, label string) store.Time {
	text, zone := f.value(name), site.ScopeOf(f.r).Class.Location()
	if text == "" {
		return 0
	}
	t, err := time.ParseInLocation(fieldLayout, text, zone)
	switch {
	case err != nil || t.Year() < 2000 || t.Year() > 2200:
		f.refuse("%s must be a date and a time, such as 2030-03-15T23:59.", label)
	case t.Format(fieldLayout) != text:
		f.refuse("%s does not exist in %s, as the clocks go forward then.", label, zone)
	}
	return store.At(t)
}

// end is the end of that minute: work that comes while the clock still shows 23:59 is not late.
func (f *fields) end(name, label string) store.Time {
	if t := f.start(name, label); t != 0 {
		return t + store.Time(time.Minute.Milliseconds()) - 1
	}
	return 0
}
