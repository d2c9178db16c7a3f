package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// nvccFlag is a family of nvcc's flags, which people copy from their Makefiles.
type nvccFlag struct {
	// spelled matches the whole of a flag, without any =VALUE.
	spelled *regexp.Regexp
	// hasValue means that the next argument belongs to it, unless it has an =VALUE.
	hasValue bool
	// note says how the run differs from what the flag asks, unless the value matches usual.
	note  string
	usual *regexp.Regexp
	// forHost means that its value is flags for the host's compiler.
	forHost bool
	// refused means that no run can do what it asks.
	refused bool
}

func whole(pattern string) *regexp.Regexp { return regexp.MustCompile("^(?:" + pattern + ")$") }

var nvccFlags = []nvccFlag{
	{spelled: whole(`-o|--output-file`), hasValue: true, note: "no executable is made, and the program runs at once"},
	{
		spelled: whole(`--?(arch|code|gencode)|--gpu-(architecture|code)|--generate-code`), hasValue: true,
		note: "the simulated GPU is an H100, which is sm_90", usual: whole(`.*_90a?\b.*|native|all|all-major`),
	},
	{spelled: whole(`--?std`), hasValue: true, note: "programs are compiled as C++17", usual: whole(`c\+\+(11|14|17)`)},
	{spelled: whole(`--?use_fast_math`), note: "maths keeps its full precision"},
	{spelled: whole(`--?(fmad|prec-div|prec-sqrt)`), hasValue: true, note: "rounding is nvcc's default", usual: whole("true")},
	{spelled: whole(`--?ftz`), hasValue: true, note: "rounding is nvcc's default", usual: whole("false")},
	{spelled: whole(`--?default-stream`), hasValue: true, note: "the default stream is the legacy one", usual: whole("legacy")},
	{
		spelled: whole(`-[cE]|-dc|-dlink|--?(ptx|cubin|fatbin|lib|shared)|--compile|--preprocess|--device-[cl]\w*`), refused: true,
		note: "the simulator makes no compiled files, so name all of the program's sources in one command",
	},
	{spelled: whole(`-U.*|--undefine-macro`), refused: true, note: "leave out the macro's -D, or use #undef"},
	{spelled: whole(`-include|--pre-include`), refused: true, note: "use #include at the top of each source"},
	{spelled: whole(`-Xcompiler|--compiler-options`), hasValue: true, forHost: true},

	// These change nothing that a program can see.
	{spelled: whole(`-O[0-3]|-[gGw]|-m64|-lineinfo|--generate-line-info|--(device-)?debug|--?run|-pthread|-[lLW].+`)},
	{spelled: whole(`--?(expt-)?extended-lambda|--?allow-unsupported-compiler|-res-usage|--resource-usage`)},
	{
		spelled: whole(`-[lLO]|-rdc|--relocatable-device-code|-X(ptxas|linker|cudafe)|--(ptxas|linker)-options|` +
			`-ccbin|--compiler-bindir|--?(cudart|maxrregcount|diag-suppress)`),
		hasValue: true,
	},
}

// dropNVCCFlags takes nvcc's flags out of a command line, up to any --, and says what ignoring them changes.
func dropNVCCFlags(args []string) (rest, notes []string, err error) {
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			return append(rest, args[i:]...), notes, nil
		}
		typed := args[i]
		name, value, joined := strings.Cut(typed, "=")
		known := slices.IndexFunc(nvccFlags, func(flag nvccFlag) bool { return flag.spelled.MatchString(name) })
		if known < 0 {
			rest = append(rest, respelled(typed))
			continue
		}
		flag := nvccFlags[known]
		if flag.refused {
			return nil, nil, fmt.Errorf("nvcc's %s is not supported: %s", typed, flag.note)
		}
		if flag.hasValue && !joined {
			if i++; i == len(args) {
				return nil, nil, fmt.Errorf("%s needs a value", name)
			}
			value, typed = args[i], typed+" "+args[i]
		}
		if flag.forHost {
			rest = append(rest, preprocessorFlags(value)...)
		}
		if flag.note != "" && (flag.usual == nil || !flag.usual.MatchString(value)) {
			notes = append(notes, fmt.Sprintf("%s is ignored: %s", typed, flag.note))
		}
	}
	return rest, notes, nil
}

// respelled gives the -I or -D that does what a flag does, or else the flag.
func respelled(flag string) string {
	if folder, ok := strings.CutPrefix(flag, "-isystem"); ok {
		return "-I" + folder
	}
	switch flag {
	case "-fopenmp":
		return "-D_OPENMP=201511"
	case "--expt-relaxed-constexpr", "-expt-relaxed-constexpr":
		return "-D__CUDACC_RELAXED_CONSTEXPR__"
	}
	return flag
}

// preprocessorFlags picks those that a program can notice from a list for the host's compiler.
func preprocessorFlags(list string) (kept []string) {
	for _, flag := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		if flag = respelled(flag); len(flag) > 2 && (flag[:2] == "-D" || flag[:2] == "-I") {
			kept = append(kept, flag)
		}
	}
	return kept
}

// listItem is one of a,b,c. nvcc keeps a comma that is quoted or escaped, and we keep one in parentheses too.
var listItem = regexp.MustCompile(`(?:\\,|"(?:\\.|[^"\\])*"|\([^()]*\)|[^,])+`)

// splitLists reads -DA=1,B=2 and -Ia,b as nvcc does.
func splitLists(values []string) (items []string) {
	for _, value := range values {
		for _, item := range listItem.FindAllString(value, -1) {
			items = append(items, strings.ReplaceAll(item, `\,`, ","))
		}
	}
	return items
}
