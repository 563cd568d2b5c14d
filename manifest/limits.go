package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"

	"go.yaml.in/yaml/v3"
)

// The limits that docs/manifests.md states.
const (
	maxSourceBytes   = 32 << 20
	maxIncludedBytes = 8 << 20
	maxDepth         = 64
	// What all aliases together may add.
	maxAliasValues = 5_000_000
	maxAliasBytes  = 256 << 20

	// The parser takes this much for each value, before we see the first.
	bytesPerNode    = 200
	baseValues      = 1_500_000
	valuesPerObject = 40
	maxValues       = 5_000_000
	// maxObjects holds for a file with more than baseValues.
	maxObjects = 250_000
	// What the decoded objects and the included files may take.
	maxDecodedBytes = 256 << 20

	// maxFaults are listed, and reading stops after maxFailures, repeats included.
	maxFaults    = 50
	maxFailures  = 2000
	longestError = 500
)

var kindKeys = regexp.MustCompile(`kind["']? *:`)

// checkValueCount refuses a file that the parser would need too much memory for.
func checkValueCount(data []byte) error {
	text := asUTF8(data)
	values := countValues(text)
	if values <= baseValues {
		return nil
	}
	objects := len(kindKeys.FindAllIndex(text, maxObjects+1))
	if objects > maxObjects {
		return fmt.Errorf("holds more than the limit of %d objects; split it into several files", maxObjects)
	}
	if limit := min(baseValues+objects*valuesPerObject, maxValues); values > limit {
		return fmt.Errorf("holds about %d keys and values, more than the limit of %d; split it into several files", values, limit)
	}
	return nil
}

// countValues estimates the nodes of YAML or JSON from its punctuation. It errs
// upwards, as it does not know what is quoted.
func countValues(text []byte) (values int) {
	inWord := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] >= '0' && text[i] <= '9' || text[i]|' ' >= 'a' && text[i]|' ' <= 'z')
	}
	var paired bool // the entry that the next comma ends has been counted
	for i, c := range text {
		switch {
		case c == ':' && (!inWord(i-1) || !inWord(i+1)), c == '?':
			values, paired = values+2, true
		case c == ',':
			if !paired {
				values += 2 // between braces, a lone name is a key and a null
			}
			paired = false
		case c == '[', c == '{', c == '#', c == '-' && !inWord(i+1):
			values++
		}
	}
	return values
}

// reserve counts the bytes that decoding n is about to take, and reports whether it may.
func (r *reader) reserve(n *yaml.Node, size int) bool {
	if r.reserved+size > maxDecodedBytes {
		r.fail(n, "", fmt.Errorf("the objects and included files take more than the limit of %d MiB", maxDecodedBytes>>20))
	}
	r.reserved += size
	return !r.full()
}

func readAtMost(r io.Reader, limit int) ([]byte, error) {
	var data bytes.Buffer
	if file, ok := r.(fs.File); ok { // growing would take twice the size
		if info, err := file.Stat(); err == nil {
			data.Grow(int(min(max(info.Size(), 0), int64(limit))) + 2*bytes.MinRead)
		}
	}
	_, err := data.ReadFrom(io.LimitReader(r, int64(limit)+1))
	if data.Len() > limit {
		return nil, tooLarge(limit)
	}
	return data.Bytes(), err
}

func tooLarge(limit int) error { return fmt.Errorf("is larger than the limit of %d MiB", limit>>20) }

// extent is the size of a value with its aliases written out.
type extent struct{ values, bytes, depth int }

// expansion measures documents without expanding them, in one visit per node.
type expansion struct {
	anchors map[*yaml.Node]extent
	added   extent
}

// measure returns n's extent, or else the node that breaks a limit and why.
func (x *expansion) measure(n *yaml.Node, depth int) (extent, *yaml.Node, error) {
	size := extent{values: 1, bytes: len(n.Value), depth: 1}
	if n.Kind == yaml.AliasNode {
		var finished bool
		if size, finished = x.anchors[n.Alias]; !finished {
			return size, n, errors.New("an anchor holds an alias of itself")
		}
		x.added.values += size.values
		x.added.bytes += size.bytes
		if x.added.values > maxAliasValues || x.added.bytes > maxAliasBytes {
			return size, n, fmt.Errorf("aliases expand beyond the limit of %d values or %d MiB", maxAliasValues, maxAliasBytes>>20)
		}
	}
	if depth+size.depth > maxDepth {
		return size, n, fmt.Errorf("is nested deeper than the limit of %d levels", maxDepth)
	}
	for _, child := range n.Content {
		inner, at, err := x.measure(child, depth+1)
		if err != nil {
			return size, at, err
		}
		size = extent{size.values + inner.values, size.bytes + inner.bytes, max(size.depth, inner.depth+1)}
	}
	if n.Anchor != "" {
		if x.anchors == nil {
			x.anchors = map[*yaml.Node]extent{}
		}
		x.anchors[n] = size
	}
	return size, nil, nil
}

// countNodes counts n and what is below it, with its aliases written out.
func countNodes(n *yaml.Node) int {
	count := 1
	for _, child := range resolved(n).Content {
		count += countNodes(child)
	}
	return count
}
