package manifest_test

import (
	"fmt"
	"io/fs"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/trueup/trueup/reconcile"
)

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestTooManyValuesAreRefusedBeforeParsing(t *testing.T) {
	const many = 1_600_000
	utf16, err := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String("x-a:\n" + strings.Repeat("- a\n", many))
	require.NoError(t, err)
	for name, text := range map[string]string{
		"flow list":    "x-a: [" + strings.Repeat("a,", many) + "]\n",
		"flow mapping": "x-a: {" + strings.Repeat("a,", many) + "}\n",
		"empty lists":  "x-a: [" + strings.Repeat("[],", many) + "]\n",
		"block list":   "x-a:\n" + strings.Repeat("- a\n", many),
		"keys":         strings.Repeat("a:\n", many),
		"JSON":         "{" + strings.Repeat(`"a":1,`, many) + "}",
		"documents":    strings.Repeat("--- a\n", many),
		"UTF-16":       utf16,
	} {
		bytes := allocatedBy(func() { _, err = decode(text) })
		require.ErrorContains(t, err, "more than the limit of 1500000", name)
		assert.Less(t, bytes, uint64(100<<20), name)
	}
	_, err = decode(heading + strings.Repeat("- {kind: a}\n", 400_000))
	assert.ErrorContains(t, err, "more than the limit of 250000 objects")
}

func TestAHundredThousandObjectsLoad(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	var text strings.Builder
	for i := range 100_000 {
		fmt.Fprintf(&text, "- {kind: pool, name: p%d, protocol: HTTP, timeout: 5s, members: [{host: a, port: 80}, {host: b, port: 80}]}\n", i)
	}
	m, err := decode(heading + text.String())
	require.NoError(t, err)
	assert.Len(t, m.Objects, 100_000)
}

func TestAnIncludedFileIsReadAndKeptOnce(t *testing.T) {
	files, opened := fstest.MapFS{"big": {Data: []byte(strings.Repeat("line\r\n", 200_000))}}, 0
	d := decoder()
	d.Open = func(path string) (fs.File, error) { opened++; return files.Open(path) }
	bytes := allocatedBy(func() {
		_, err := d.Decode(source("m", heading+strings.Repeat("- {kind: host, script: {file: big}}\n- {kind: host, script: {file: ./big}}\n", 200)))
		require.NoError(t, err)
	})
	assert.Equal(t, 1, opened)
	assert.Less(t, bytes, uint64(30<<20))

	_, err := d.Decode(source("m", heading+strings.Repeat("- {kind: host, blob: {file: big}}\n", 300)))
	assert.ErrorContains(t, err, "take more than the limit of 256 MiB", "bytes are copied for each object")
}

func TestReadingStopsAfterManyFaults(t *testing.T) {
	_, err := decode(heading + strings.Repeat("- {kind: pol}\n", 5000))
	assert.ErrorContains(t, err, "\nand at least 1950 more")
}

func TestErrorsAreShort(t *testing.T) {
	long := strings.Repeat("a", 100_000)
	for _, object := range []string{
		"{kind: host, address: " + long + "}",
		"{kind: host, name: {file: " + long + "}}",
		"{kind: host, lifecycle: {allow: " + long + "}}",
		"{kind: host, name: " + long + ", script: a}\n- {kind: host, name: " + long + ", script: b}",
	} {
		m, err := decode(heading + "- " + object)
		if err == nil {
			err = m.Locate(reconcile.Validate(acme(), m.Objects))
		}
		require.Error(t, err)
		assert.Less(t, len(err.Error()), 600)
	}
}
