package bigiptest

import (
	"fmt"
	"path"
	"slices"

	"github.com/trueup/trueup/internal/testcert"
)

// absentKind is in no collection, so that no request finds its objects.
const absentKind = "absent"

func (o *object) isAbsent() bool { return o != nil && path.Base(o.kind.url) == absentKind }

// usesAbsent is true of an object that cannot be judged, for want of what it refers to.
func (d *device) usesAbsent(o *object) bool {
	return slices.ContainsFunc(o.refs, func(ref id) bool { return d.objects[ref].isAbsent() })
}

// freeTag gives another tag to a VLAN that has o's only by the simulator's choice.
func (l *loading) freeTag(o *savedObject) {
	tag, tagged := toInt(o.body["tag"])
	if o.kind.url != vlans || !tagged {
		return
	}
	holder := l.holder(fmt.Sprint("tag ", tag))
	if holder == nil || holder.path == o.path || l.defined[holder.id()] != nil && l.defined[holder.id()].ended {
		return
	}
	for tag = 4094; l.holder(fmt.Sprint("tag ", tag)) != nil; {
		tag--
	}
	_ = l.commit(false, func() error { return l.update(holder, props{"tag": float64(tag)}, nil) }) // o's own refusal tells
}

// supply makes what user refers to: from its own stanza if there is one.
func (l *loading) supply(user *savedObject, ref id) {
	defined := l.defined[ref]
	if defined != nil {
		l.load(defined)
	} else if slices.Contains([]string{folders, vlans, routeDomains, certificates, keys}, ref.space) {
		l.makeUp(user, ref)
	}
	if l.objects[ref] != nil {
		return
	}
	// One that is being loaded refers back to user, and will take this one's place.
	absent := &kind{url: ref.space + "/" + absentKind, space: ref.space, label: l.labels[ref.space]}
	l.swap(ref, &object{kind: absent, path: ref.path, props: props{}, builtIn: true})
	if defined == nil {
		l.report(user, "it refers to %s %s, which is not built in and not among the objects loaded", ref.space, ref.path)
	}
}

// makeUp creates what usually is in another file than bigip.conf, or in none.
func (l *loading) makeUp(user *savedObject, ref id) {
	l.load(&savedObject{at: user.at, kind: l.kinds[ref.space], path: ref.path, body: props{"name": ref.path}})
	if ref.space != folders && l.objects[ref] != nil {
		l.report(user, "%s %s is in no file, so a stand-in was made", ref.space, ref.path)
	}
}

// contentFor stands in for a file, which a saved configuration only names.
func (l *loading) contentFor(k *kind) []byte {
	if k.space != certificates && k.space != keys {
		return []byte("# not in the saved configuration\n")
	}
	if l.keyPair == nil {
		l.keyPair = new(testcert.SelfSigned("stand-in.invalid"))
	}
	if k.space == keys {
		return []byte(l.keyPair.Key)
	}
	return []byte(l.keyPair.Cert)
}
