package netscaler

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const maxResponseRanges = 16

type codeRange struct{ low, high uint64 }

// mergeResponseCodes gives a set of codes and ranges its shortest spelling.
func mergeResponseCodes(entries []string) ([]string, error) {
	ranges := make([]codeRange, len(entries))
	for i, entry := range entries {
		first, last, isRange := strings.Cut(entry, "-")
		if !isRange {
			last = first
		}
		low, lowErr := strconv.ParseUint(strings.TrimSpace(first), 10, 16)
		high, highErr := strconv.ParseUint(strings.TrimSpace(last), 10, 16)
		if lowErr != nil || highErr != nil || low > high {
			return nil, fmt.Errorf("%q is neither a code nor a range such as 200-204", entry)
		}
		ranges[i] = codeRange{low, high}
	}
	slices.SortFunc(ranges, func(a, b codeRange) int { return cmp.Compare(a.low, b.low) })
	var merged []string
	for i := 0; i < len(ranges); i++ {
		r := ranges[i]
		for ; i+1 < len(ranges) && ranges[i+1].low <= r.high+1; i++ {
			r.high = max(r.high, ranges[i+1].high)
		}
		text := strconv.FormatUint(r.low, 10)
		if r.high > r.low {
			text += "-" + strconv.FormatUint(r.high, 10)
		}
		merged = append(merged, text)
	}
	return merged, nil
}
