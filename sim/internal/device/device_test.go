package device_test

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/warpglass/warpglass/sim/internal/device"
	"github.com/warpglass/warpglass/sim/internal/include"
)

// body is the text between the braces of a declaration in driver_types.h.
func body(t *testing.T, start string) string {
	t.Helper()
	header, _ := include.Open("driver_types.h")
	_, rest, found := strings.Cut(header.Text, start+" {")
	if !found {
		t.Fatalf("there is no %s", start)
	}
	text, _, _ := strings.Cut(rest, "}")
	return text
}

func TestEveryDeclaredPropertyHasItsValues(t *testing.T) {
	for _, field := range regexp.MustCompile(`(\w+)(?:\[(\d+)\])?[,;]`).FindAllStringSubmatch(body(t, "struct cudaDeviceProp"), -1) {
		length, _ := strconv.Atoi(field[2])
		if got := device.Property(field[1]); field[1] != "name" && len(got) != max(length, 1) {
			t.Errorf("%s has the values %v", field[0], got)
		}
	}
}

func TestEveryDeclaredAttributeHasAValue(t *testing.T) {
	var number int64
	for _, attribute := range regexp.MustCompile(`(\w+)(?: = (\d+))?`).FindAllStringSubmatch(body(t, "enum cudaDeviceAttr"), -1) {
		if number++; attribute[2] != "" {
			number, _ = strconv.ParseInt(attribute[2], 10, 64)
		}
		if _, ok := device.Attribute(number); !ok {
			t.Errorf("%s has no value", attribute[1])
		}
	}
}
