package manifest

import (
	"errors"
	"fmt"
	"io"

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

	maxFaults = 50
)

func readAtMost(r io.Reader, limit int) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if len(data) > limit {
		return nil, tooLarge(limit)
	}
	return data, err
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
