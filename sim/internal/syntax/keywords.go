package syntax

import (
	"maps"
	"slices"
	"strings"
)

// Keywords lists the reserved words, in order.
func Keywords() []string { return slices.Sorted(maps.Keys(keywords)) }

var keywords = func() map[string]bool {
	set := wordSet(`alignof asm break case catch const_cast continue default delete do
		dynamic_cast else false for goto if namespace new noexcept nullptr operator private protected public
		reinterpret_cast return sizeof static_assert static_cast switch template this throw true try typeid using
		while __alignof__ __asm__ __asm __null __builtin_offsetof __builtin_va_arg`)
	for word := range specifierWords {
		set[word] = true
	}
	return set
}()

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
