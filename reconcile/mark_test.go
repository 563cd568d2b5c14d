package reconcile

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// These are on users' devices, so every release must read them as they are.
func TestStoredMarks(t *testing.T) {
	for _, c := range []struct {
		claim   claim
		comment string
		labels  []string
	}{
		{claim{ID{"server", "web1"}, []string{"shop"}, false}, "hello [trueup:1:server:web1:shop]", []string{"trueup-000-1-cserver-cweb1-cshop-e"}},
		{
			claim{ID{"node", "/Common/a b%2:é"}, []string{"blue", "green-2"}, true},
			"hello [trueup:1:node:/Common/a%20b%252%3A%C3%A9:blue+green-2:keep]",
			[]string{"trueup-000-1-cnode-c-s-x43ommon-sa-x2520b", "trueup-001--x25252-x253-x41-x25-x433-x25-", "trueup-002-x419-cblue-pgreen--2-ckeep-e"},
		},
	} {
		assert.Equal(t, c.comment, EmbedMark("hello", c.claim.mark()))
		assert.Equal(t, c.labels, MarkLabels(c.claim.mark()))
		_, inComment := ExtractMark(c.comment)
		_, inLabels := SplitMarkLabels(c.labels)
		for _, mark := range []Mark{inComment, inLabels} {
			got, legibility := mark.parse()
			assert.Equal(t, legible, legibility)
			assert.Equal(t, c.claim, got)
		}
	}
}

func TestMarkSurvivesTextTypedAfterIt(t *testing.T) {
	text, mark := ExtractMark("mine [trueup:1:server:a:shop] see ticket 7")
	assert.Equal(t, "mine see ticket 7", text)
	assert.EqualValues(t, "trueup:1:server:a:shop", mark)
}

func FuzzMarks(f *testing.F) {
	f.Add("plain", "web1")
	f.Add("", "a:b+c d")
	f.Add("\"quoted\", and\nsplit ", "ünï/çødé")
	f.Add("like [trueup:1:server:web1:thief]", "[trueup:]")
	f.Add("[trueup:] [trueup:", "-e-x41--")
	f.Fuzz(func(t *testing.T, text, key string) {
		Mark(text).parse()
		SplitMarkLabels([]string{text, key})
		if key == "" || len(key) > 1000 {
			return
		}
		want := claim{ID{"server", key}, []string{"shop"}, false}
		got, _ := want.mark().parse()
		require.Equal(t, want, got)

		for _, mark := range []Mark{"", want.mark()} {
			gotText, gotMark := ExtractMark(EmbedMark(text, mark))
			require.Equal(t, text, gotText)
			require.Equal(t, mark, gotMark)
		}
		labels := MarkLabels(want.mark())
		for i, label := range labels {
			require.Regexp(t, `^[a-z0-9-]{1,41}$`, label)
			_, damaged := SplitMarkLabels(slices.Delete(slices.Clone(labels), i, i+1))
			_, legibility := damaged.parse()
			require.NotEqual(t, legible, legibility)
		}
		slices.Reverse(labels)
		others, mark := SplitMarkLabels(append(labels, "trueup-mine"))
		require.Equal(t, []string{"trueup-mine"}, others)
		require.Equal(t, want.mark(), mark)
	})
}

// Owner names are on users' devices too.
func TestStoredOwnerNames(t *testing.T) {
	assert.Equal(t, "team-a-shop-iwjq5nvz565h", OwnerName("Team A", "shop"))
	assert.NotEqual(t, OwnerName("a-b", "c"), OwnerName("a", "b-c"))
	for _, text := range []string{"", "9", "é", strings.Repeat("long", 20)} {
		assert.Regexp(t, ownerPattern, OwnerName(text))
	}
}

func TestEmbeddedMarksFollowTheirGrammar(t *testing.T) {
	grammar := regexp.MustCompile(`\[trueup:[^\s\[\]]*\]`)
	pieces := []string{"[trueup:", "[trueup:", "[", "]", "]", " ", "\n", "\t", "\v", "a", "é", "\xff"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text string
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		var want, got []int
		if all := grammar.FindAllStringIndex(text, -1); all != nil {
			want = all[len(all)-1]
		}
		if opening, closing, found := lastMark(text); found {
			got = []int{opening, closing + 1}
		}
		require.Equal(t, want, got, "%q", text)
	}
}
