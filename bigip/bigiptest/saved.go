package bigiptest

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/bigiptest/internal/tmsh"
	"github.com/trueup/trueup/internal/testcert"
	"github.com/trueup/trueup/simulator"
)

// Load adds what saved configurations hold: bigip.conf, and beside it
// bigip_base.conf, bigip_gtm.conf and the partitions' files, in any order. It
// returns what it could not load, by file and line, and fails only if a file
// cannot be read or holds no object.
//
// A file has no certificates or keys, so each gets a self-signed stand-in. Folders,
// VLANs and route domains that are named but not defined are made. Any other
// missing object is reported; the reference to it stays, but no list shows it.
func (s *Server) Load(files ...simulator.Saved) ([]simulator.Skipped, error) {
	l := &loading{device: s.device, defined: map[id]*savedObject{}}
	parsed := make([][]tmsh.Stanza, len(files))
	for i, file := range files {
		text, err := file.Text()
		if err != nil {
			return nil, err
		}
		if parsed[i] = tmsh.Parse(text); !slices.ContainsFunc(parsed[i], func(s tmsh.Stanza) bool { return s.Heading != nil }) {
			return nil, fmt.Errorf("%s holds no BIG-IP object", file.Name)
		}
	}
	defer s.Traffic.Refresh()
	defer l.lock()()
	l.byHand = true
	for i, stanzas := range parsed {
		for _, stanza := range stanzas {
			l.define(files[i].Name, stanza)
		}
	}
	slices.SortStableFunc(l.all, func(a, b *savedObject) int { return loadingOrder(a.kind) - loadingOrder(b.kind) })
	for _, o := range l.all {
		l.load(o)
	}
	if l.unsaved, l.unsynced = false, false; l.peer != nil {
		l.copyTo(l.peer)
	}
	slices.SortStableFunc(l.skipped, func(a, b simulator.Skipped) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return l.skipped, nil
}

// loading is one call of Load.
type loading struct {
	*device
	all     []*savedObject
	defined map[id]*savedObject
	skipped []simulator.Skipped
	// keyPair is the stand-in for every certificate and key.
	keyPair *testcert.Pair
}

type savedObject struct {
	at   simulator.Skipped
	kind *kind
	path string
	body props
	// begun is set once loading has come to it, and ended once that is over.
	begun, ended bool
}

func (o *savedObject) id() id { return id{o.kind.space, o.path} }

func (l *loading) report(o *savedObject, format string, args ...any) {
	line := o.at
	line.Cause = fmt.Sprintf(format, args...)
	l.skipped = append(l.skipped, line)
}

func (l *loading) define(file string, stanza tmsh.Stanza) {
	o := &savedObject{at: simulator.Skipped{File: file, Line: stanza.Line, Subject: strings.Join(stanza.Heading, " ")}}
	last := len(stanza.Heading) - 1
	if last > 0 {
		o.kind = l.kinds[strings.Join(stanza.Heading[:last], "/")]
	}
	switch {
	case last >= 0 && slices.Contains([]string{"security", "asm", "apm", "api-protection"}, stanza.Heading[0]):
		l.report(o, "the security and access modules are not supported")
		return
	case last >= 0 && (o.kind == nil || o.kind.url == members):
		l.report(o, "this kind of object is not supported")
		return
	case stanza.Err != nil:
		l.report(o, "%v", stanza.Err)
		return
	}
	o.body = l.bodyOf(o.kind.fields, stanza.Body)
	if o.body["name"] = stanza.Heading[last]; stanza.Script != "" {
		o.body["apiAnonymous"] = stanza.Script
	}
	if o.path, _ = pathIn(o.body); o.kind.space == partitions {
		o.path = path.Base(o.path)
	}
	asRequest(o.kind, o.body)
	if earlier := l.defined[o.id()]; earlier != nil {
		l.report(o, "it has the name of the object at %s:%d", earlier.at.File, earlier.at.Line)
		return
	}
	l.defined[o.id()], l.all = o, append(l.all, o)
}

// loadingOrder puts first what the device would otherwise make by itself, or needs
// in order to read an address. References order the rest.
func loadingOrder(k *kind) int {
	first := []string{partitions, folders, vlans, routeDomains, selfIPs, certificates, keys, nodes, virtualAddresses, snatTranslations}
	if i := slices.Index(first, k.space); i >= 0 {
		return i
	}
	return len(first)
}

// load tries o until it is in, supplying what it refers to and leaving out the
// properties that the device refuses.
func (l *loading) load(o *savedObject) {
	if o.begun {
		return
	}
	o.begun = true
	defer func() { o.ended = true }()
	l.loadParent(o)
	l.freeTag(o)
	supplied := map[id]bool{}
	for {
		missing, err := l.try(o)
		if domain := missingDomain.FindStringSubmatch(fmt.Sprint(err)); domain != nil {
			missing = []id{{routeDomains, "/Common/" + domain[1]}}
		}
		if missing = slices.DeleteFunc(missing, func(ref id) bool { return supplied[ref] }); len(missing) > 0 {
			for _, ref := range missing {
				supplied[ref] = true
				l.supply(o, ref)
			}
			continue
		}
		if err == nil {
			return
		}
		name := refusedProperty(err)
		if o.body.has("clonePools") && strings.Contains(err.Error(), "already exists") {
			name = "clonePools" // one pool on both sides
		}
		if !o.body.has(name) || name == "name" || name == "destination" && o.kind.url == virtuals {
			l.report(o, "%v", err)
			return
		}
		l.report(o, "loaded without %s, whose value is not supported", name)
		delete(o.body, name)
	}
}

func (l *loading) loadParent(o *savedObject) {
	name := o.body.text("defaultsFrom")
	if name == "" || name == none {
		return
	}
	parent := id{o.kind.space, (&edit{device: l.device, next: &object{path: o.path}}).qualify(o.kind.space, name)}
	if defined := l.defined[parent]; defined != nil {
		l.load(defined)
	}
	if l.objects[parent] == nil {
		l.report(o, "its parent %s is in no file, so it has the defaults of its type", parent.path)
		delete(o.body, "defaultsFrom")
	}
}

var (
	invalidProperty = regexp.MustCompile(`^invalid property value "([^".]+)`)
	missingDomain   = regexp.MustCompile(`route domain (\d+) does not exist`)
)

func refusedProperty(err error) string {
	if match := invalidProperty.FindStringSubmatch(err.Error()); match != nil {
		return match[1]
	}
	return ""
}

var errMissing = errors.New("something that it refers to could not be made")

// try writes o, unless that would leave references to the objects that it returns.
func (l *loading) try(o *savedObject) (missing []id, err error) {
	err = l.commit(false, func() error {
		if err := l.put(o); err != nil {
			return err
		}
		for _, c := range l.journal {
			if written := l.objects[c.id]; written != nil {
				for _, ref := range written.refs {
					if l.objects[ref] == nil {
						missing = append(missing, ref)
					}
				}
			}
		}
		if len(missing) > 0 {
			return errMissing
		}
		return nil
	})
	return missing, err
}

// put creates o, or updates what the device has made by that name.
func (l *loading) put(o *savedObject) error {
	body := props(deepCopy(map[string]any(o.body)).(map[string]any))
	if strings.HasPrefix(o.kind.url, "sys/file/") {
		const name = "saved-configuration"
		l.uploads[name], body["sourcePath"] = l.contentFor(o.kind), "file:"+uploadDirectory+name
		defer delete(l.uploads, name)
		delete(body, "passphrase")
	}
	switch existing := l.objects[o.id()]; {
	case existing.isAbsent():
		l.set(o.id(), nil)
	case existing != nil && existing.builtIn && strings.HasPrefix(o.kind.url, "sys/file/"):
		return nil
	case existing != nil && existing.kind == o.kind:
		flat := l.flatten(o.kind, body)
		for name := range flat {
			if o.kind.fields[name].fixed {
				delete(flat, name)
			}
		}
		return l.update(existing, flat, nil)
	}
	return l.post(&target{kind: o.kind}, body)
}

// deepCopy spares the body the edits that a refused write makes to its entries.
func deepCopy(value any) any {
	switch v := value.(type) {
	case map[string]any:
		copied := make(map[string]any, len(v))
		for name, inner := range v {
			copied[name] = deepCopy(inner)
		}
		return copied
	case []any:
		copied := make([]any, len(v))
		for i, inner := range v {
			copied[i] = deepCopy(inner)
		}
		return copied
	}
	return value
}
