package manifest_test

import (
	"fmt"
	"log"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/trueup/trueup/manifest"
	"github.com/trueup/trueup/reconcile"
)

func furnishedPool() Pool {
	return Pool{
		Common: Common{Name: "shop", Comment: new("ours")}, Timeout: time.Minute, Check: &Check{Path: "/up"},
		Members: []Member{{Host: "/Common/w1", Port: 80, Weight: new(1)}, {Host: "192.0.2.2", Port: 80}, {Host: "/a/x", Port: 1}, {Host: "/b/x", Port: 1}},
		Labels:  map[string]*string{"a.b": new("1")},
	}
}

func TestSetChangesOneThingInACopy(t *testing.T) {
	for assignment, edit := range map[string]func(*Pool){
		"timeout=90":                      func(p *Pool) { p.Timeout = 90 * time.Second },
		"timeout=":                        func(p *Pool) { p.Timeout = 0 },
		"enabled=no":                      func(p *Pool) { p.Enabled = new(false) },
		"comment=a=b, [c]: #d":            func(p *Pool) { p.Comment = new("a=b, [c]: #d") },
		"comment=null":                    func(p *Pool) { p.Comment = new("null") },
		"comment={env: PORT}":             func(p *Pool) { p.Comment = new("80") },
		"check.path=/":                    func(p *Pool) { p.Check.Path = "/" },
		"labels[a.b]=2":                   func(p *Pool) { p.Labels["a.b"] = new("2") },
		"labels[a.b]=":                    func(p *Pool) { p.Labels["a.b"] = nil },
		"ciphers=[a, b]":                  func(p *Pool) { p.Ciphers = []string{"a", "b"} },
		"members[/Common/w1:80].weight=5": func(p *Pool) { p.Members[0].Weight = new(5) },
		"members[w1:80].weight=0":         func(p *Pool) { p.Members[0].Weight = new(0) },
		"members[192.0.2.2:80].weight=5":  func(p *Pool) { p.Members[1].Weight = new(5) },
		"members[w1:80]={weight: 7}":      func(p *Pool) { p.Members[0].Weight = new(7) },
		"members[w1:80]=null":             func(p *Pool) { p.Members = p.Members[1:] },
		"members[w3:81]={weight: 2}":      func(p *Pool) { p.Members = append(p.Members, Member{Host: "w3", Port: 81, Weight: new(2)}) },
		`members=["w9:80"]`:               func(p *Pool) { p.Members = []Member{{Host: "w9", Port: 80}} },
	} {
		given, want := furnishedPool(), furnishedPool()
		edit(&want)
		got, err := decoder().Set(given, assignment)
		require.NoError(t, err, assignment)
		assert.Equal(t, want, got, assignment)
		assert.Equal(t, furnishedPool(), given, assignment)
	}
}

func TestFaultsInAssignments(t *testing.T) {
	for assignment, want := range map[string]string{
		"timeout":                    `expected FIELD=VALUE, such as members[w1:80].weight=5, found "timeout"`,
		"timout=1":                   `timout: unknown field "timout"; did you mean "timeout"?`,
		"timeout=soon":               `timeout: expected a duration such as 60s, or a number of seconds, found "soon"`,
		"timeout.a=1":                `timeout.a: timeout has no parts that can be named so`,
		"name=other":                 `name: is the object's key`,
		"members=":                   `members: the value is missing`,
		"members=[":                  `members: the value is not valid YAML or JSON`,
		"members.weight=5":           `members.weight: members is a list; name one of its entries, as members[KEY]`,
		"members[w7:80].weight=5":    `members[w7:80].weight: there is no such entry: unknown key "w7:80"; choose from /Common/w1:80, `,
		"members[w7:80]=null":        `there is no such entry`,
		"members[x:1].weight=5":      `could be /a/x:1 or /b/x:1`,
		"members[w1:80].weight=many": `members.weight: expected a whole number, found "many"`,
		"ciphers[a]=b":               `set all of it`,
	} {
		_, err := decoder().Set(furnishedPool(), assignment)
		assert.ErrorContains(t, err, want, assignment)
		assert.ErrorIs(t, err, reconcile.ErrInvalid, assignment)
	}
	_, err := decoder().Set(Host{}, "pin=hunter2", "password hunter2")
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "hunter2")
}

func ExampleDecoder_Set() {
	pool := Pool{Common: Common{Name: "shop"}, Members: []Member{{Host: "w1", Port: 80}}}
	changed, err := manifest.Decoder{Targets: []reconcile.Target{acme()}}.Set(pool, "members[w1:80].weight=5")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*changed.(Pool).Members[0].Weight)
	// Output: 5
}
