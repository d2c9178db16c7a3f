package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestArchivesKeepTheBinaryRunnable(t *testing.T) {
	files := []file{{"warpglass", 0o755, []byte("binary")}}
	want := func(name string, mode fs.FileMode, contents io.Reader) {
		t.Helper()
		if data, err := io.ReadAll(contents); name != "top/warpglass" || mode != 0o755 || string(data) != "binary" || err != nil {
			t.Errorf("got %s, %v, %q, %v", name, mode, data, err)
		}
	}

	packed, err := writeTar("top", time.Unix(1e9, 0), files)
	must(t, err)
	unzipped, err := gzip.NewReader(bytes.NewReader(packed))
	must(t, err)
	tarred := tar.NewReader(unzipped)
	header, err := tarred.Next()
	must(t, err)
	want(header.Name, header.FileInfo().Mode(), tarred)

	packed, err = writeZip("top", time.Unix(1e9, 0), files)
	must(t, err)
	zipped, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	must(t, err)
	contents, err := zipped.File[0].Open()
	must(t, err)
	want(zipped.File[0].Name, zipped.File[0].Mode(), contents)
}
