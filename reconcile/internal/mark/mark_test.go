package mark

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/reconcile/internal/ident"
)

// These are on users' devices, so every release must read them as they are.
func TestStoredMarks(t *testing.T) {
	for _, c := range []struct {
		record  Record
		comment string
		labels  []string
	}{
		{Record{ident.ID{Kind: "server", Key: "web1"}, []string{"shop"}, false}, "hello [trueup:1:server:web1:shop]", []string{"trueup-000-1-cserver-cweb1-cshop-e"}},
		{
			Record{ident.ID{Kind: "node", Key: "/Common/a b%2:é"}, []string{"blue", "green-2"}, true},
			"hello [trueup:1:node:/Common/a%20b%252%3A%C3%A9:blue+green-2:keep]",
			[]string{"trueup-000-1-cnode-c-s-x43ommon-sa-x2520b", "trueup-001--x25252-x253-x41-x25-x433-x25-", "trueup-002-x419-cblue-pgreen--2-ckeep-e"},
		},
	} {
		assert.Equal(t, c.comment, Embed("hello", c.record.Mark()))
		assert.Equal(t, c.labels, Labels(c.record.Mark()))
		_, inComment := Extract(c.comment)
		_, inLabels := SplitLabels(c.labels)
		for _, mark := range []Mark{inComment, inLabels} {
			got, status := mark.Parse()
			assert.Equal(t, Valid, status)
			assert.Equal(t, c.record, got)
		}
	}
}

func TestMarkSurvivesTextTypedAfterIt(t *testing.T) {
	text, mark := Extract("mine [trueup:1:server:a:shop] see ticket 7")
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
		Mark(text).Parse()
		SplitLabels([]string{text, key})
		if key == "" || len(key) > 1000 {
			return
		}
		want := Record{ident.ID{Kind: "server", Key: key}, []string{"shop"}, false}
		got, _ := want.Mark().Parse()
		require.Equal(t, want, got)

		for _, mark := range []Mark{"", want.Mark()} {
			gotText, gotMark := Extract(Embed(text, mark))
			require.Equal(t, text, gotText)
			require.Equal(t, mark, gotMark)
		}
		labels := Labels(want.Mark())
		for i, label := range labels {
			require.Regexp(t, `^[a-z0-9-]{1,41}$`, label)
			_, damaged := SplitLabels(slices.Delete(slices.Clone(labels), i, i+1))
			_, status := damaged.Parse()
			require.NotEqual(t, Valid, status)
		}
		slices.Reverse(labels)
		others, mark := SplitLabels(append(labels, "trueup-mine"))
		require.Equal(t, []string{"trueup-mine"}, others)
		require.Equal(t, want.Mark(), mark)
	})
}

// The record of kinds is on users' devices too.
func TestStoredRecordOfKinds(t *testing.T) {
	const stored Mark = "trueup:1:kind.rewriteaction:proto:shop"
	assert.Equal(t, stored, OfKind(ident.ID{Kind: "rewriteaction", Key: "proto"}, "shop"))
	kind, ok := stored.RecordedKind("shop")
	assert.True(t, ok)
	assert.Equal(t, "rewriteaction", kind)
	_, ok = stored.RecordedKind("blog")
	assert.False(t, ok)
	_, ok = Mark("trueup:1:server:kind.web:shop").RecordedKind("shop")
	assert.False(t, ok)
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
