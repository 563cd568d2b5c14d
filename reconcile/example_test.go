package reconcile_test

import (
	"fmt"
	"strings"

	"github.com/trueup/trueup/reconcile"
)

func ExampleDiff() {
	type Record struct {
		Name    string   `json:"name" trueup:"key"`
		Type    string   `json:"type" trueup:"immutable"`
		TTL     int      `json:"ttl"`
		Targets []string `json:"targets"`
		Comment string   `json:"comment" trueup:"readonly"`
	}
	actual := []Record{
		{Name: "www", Type: "A", TTL: 300, Targets: []string{"192.0.2.1"}, Comment: "ours"},
		{Name: "old", Type: "A", Comment: "ours"},
		{Name: "mail", Type: "A", Targets: []string{"192.0.2.9"}},
	}
	desired := []Record{
		{Name: "www", Type: "A", Targets: []string{"192.0.2.2", "192.0.2.1"}}, // no TTL: it is left alone
		{Name: "mail", Type: "A", Targets: []string{"192.0.2.9"}},
	}
	deltas, err := reconcile.Diff(desired, actual, reconcile.DiffOptions[Record]{
		Key:   func(r Record) string { return r.Name },
		Owned: func(r Record) bool { return r.Comment == "ours" },
	})
	if err != nil {
		panic(err)
	}
	for _, delta := range deltas {
		fmt.Println(delta.Action, delta.Key, delta.Differences)
	}
	// Output:
	// adopt mail []
	// delete old []
	// update www [+ targets: 192.0.2.2]
}

func ExampleEmbedMark() {
	stored := reconcile.EmbedMark("front end", "trueup:1:server:web1:shop")
	fmt.Println(stored)
	text, mark := reconcile.ExtractMark(stored)
	fmt.Printf("%q %s\n", text, mark)
	// Output:
	// front end [trueup:1:server:web1:shop]
	// "front end" trueup:1:server:web1:shop
}

func ExampleMarkLabels() {
	labels := append(reconcile.MarkLabels("trueup:1:storage:data:shop"), "production")
	fmt.Println(strings.Join(labels, " "))
	fmt.Println(reconcile.SplitMarkLabels(labels))
	// Output:
	// trueup-000-1-cstorage-cdata-cshop-e production
	// [production] trueup:1:storage:data:shop
}
