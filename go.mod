module github.com/warpglass/warpglass

go 1.26
