package main

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// counters are the values that the simulator must match, with Nsight Compute's names.
var counters = map[string]string{
	"global_load_requests":  "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum",
	"global_load_sectors":   "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
	"global_store_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum",
	"global_store_sectors":  "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
	"shared_load_requests":  "smsp__inst_executed_op_shared_ld.sum",
	"shared_store_requests": "smsp__inst_executed_op_shared_st.sum",
	"shared_wavefronts":     "memory_l1_wavefronts_shared",
}

// circumstances are the duration, and the values that explain it.
var circumstances = map[string]string{
	"registers":                "launch__registers_per_thread",
	"static_shared_bytes":      "launch__shared_mem_per_block_static",
	"dynamic_shared_bytes":     "launch__shared_mem_per_block_dynamic",
	"theoretical_warps_per_sm": "sm__maximum_warps_avg_per_active_cycle",
	"warp_instructions":        "smsp__inst_executed.sum",
	"dram_bytes":               "dram__bytes.sum",
	"duration_ns":              "gpu__time_duration.sum",
}

func recordProfile(p program) error {
	metrics := slices.AppendSeq(slices.Sorted(maps.Values(counters)), maps.Values(circumstances))
	output, _, err := call("ncu", "--clock-control", "none", "--csv", "--page", "raw", "--print-units", "base",
		"--metrics", strings.Join(metrics, ","), p.binary)
	if err != nil {
		return err
	}
	// The table's lines are mixed with the program's own output.
	lines := slices.DeleteFunc(strings.Split(string(output), "\n"), func(line string) bool { return !strings.HasPrefix(line, `"`) })
	table, err := csv.NewReader(strings.NewReader(strings.Join(lines, "\n"))).ReadAll()
	if err != nil {
		return err
	}
	const headings = 2 // names, then units
	if len(table) <= headings {
		return errors.New("ncu profiled no launch")
	}
	var gpu string
	var launches []map[string]any
	for _, cells := range table[headings:] {
		row := map[string]string{}
		for i, name := range table[0] {
			row[name] = cells[i]
		}
		launch, err := readLaunch(row)
		if err != nil {
			return err
		}
		gpu, launches = row["device__attribute_display_name"], append(launches, launch)
	}
	data, err := json.MarshalIndent(map[string]any{"gpu": gpu, "launches": launches}, "", " ")
	if err != nil {
		return err
	}
	return write(p.beside(".json"), append(data, '\n'))
}

func readLaunch(row map[string]string) (map[string]any, error) {
	var errs []error
	pick := func(metrics map[string]string) map[string]any {
		values := map[string]any{}
		for ours, theirs := range metrics {
			value, err := strconv.ParseFloat(strings.ReplaceAll(row[theirs], ",", ""), 64)
			values[ours], errs = int64(math.Round(value)), append(errs, err)
		}
		return values
	}
	shape := func(column string) (d [3]int) {
		_, err := fmt.Sscanf(row[column], "(%d, %d, %d)", &d[0], &d[1], &d[2])
		errs = append(errs, err)
		return d
	}
	launch := pick(circumstances)
	launch["kernel"], launch["counters"] = row["Kernel Name"], pick(counters)
	launch["grid"], launch["block"] = shape("Grid Size"), shape("Block Size")
	return launch, errors.Join(errs...)
}
