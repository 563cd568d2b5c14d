package manifest

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/suggest"
	"github.com/trueup/trueup/reconcile"
)

// Manifest is what one owner wants on one vendor's device.
type Manifest struct {
	Vendor, Owner string
	Objects       []reconcile.Object
	// Version decides how the objects are planned: see [Manifest.Reconciler].
	Version Version
	// UsedVars names the variables that were substituted, in order.
	UsedVars []string

	target  reconcile.Target
	origins []origin
	// ownerAt is where Owner was first given.
	ownerAt Position
}

// Source is one file of a manifest.
type Source struct {
	// Name stands in errors. A relative {file: PATH} starts from its directory.
	Name   string
	Reader io.Reader
}

// Decoder reads manifests. Unless told otherwise it reads nothing but its input,
// so it can be given what other people wrote. It is safe for concurrent use.
type Decoder struct {
	// Targets are the vendors that a manifest may name. No I/O goes through
	// them, so each vendor's Schema will do.
	Targets []reconcile.Target
	// TargetFor, if set, takes the place of Targets in Decode, so that only the
	// vendor in use has to be built. It gets the name in lower case.
	TargetFor func(vendor string) (reconcile.Target, error)
	// LookupEnv turns {env: NAME} on. Set it to [os.LookupEnv].
	LookupEnv func(name string) (string, bool)
	// Open turns {file: PATH} on. It gets a path in the operating system's form.
	Open func(path string) (fs.File, error)
	// Vars gives the values of ${{ name }} in version 2 manifests.
	Vars Vars
	// Vendor and Owner, if set, may be left out of a manifest. One that names
	// another is a fault.
	Vendor, Owner string
}

// Decode reads sources as one manifest. Each may hold several YAML documents,
// and all must agree on vendor, owner and version. An empty source is a fault, and so is
// a manifest without objects.
//
// Faults are reported together, as joined [Error] values. Whether the objects
// make sense to the vendor is left to [reconcile.Validate]; see [Manifest.Locate].
func (d Decoder) Decode(sources ...Source) (*Manifest, error) {
	r := d.newReader()
	for _, source := range sources {
		r.source(source)
	}
	r.linkPredecessors()
	if len(r.faults) == 0 && len(r.manifest.Objects) == 0 {
		r.fail(nil, "", errors.New("the manifest lists no objects; removing everything takes a destroy"))
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	r.manifest.UsedVars = slices.Sorted(maps.Keys(r.usedVars))
	return &r.manifest, nil
}

// DecodeObject reads one element of a manifest's objects, with its kind and any
// lifecycle, from YAML or JSON. The decoder must have exactly one target.
func (d Decoder) DecodeObject(data []byte) (reconcile.Object, error) {
	if len(d.Targets) != 1 {
		return nil, reconcile.Invalid("Targets", "decoding one object takes exactly one target, not %d", len(d.Targets))
	}
	r := d.newReader()
	switch documents := r.parse(data); {
	case len(documents) > 1:
		r.fail(documents[1], "", errors.New("expected one object, found a second document"))
	case len(documents) == 1 && r.use(d.Targets[0]):
		r.manifest.Objects = []reconcile.Object{r.object(documents[0])}
		r.linkPredecessors()
	}
	if err := r.err(); err != nil {
		return nil, err
	}
	return r.manifest.Objects[0], nil
}

// reader is one run of a Decoder.
type reader struct {
	Decoder
	manifest Manifest
	// kinds is vendorKinds, or nil in a document whose vendor is at fault.
	kinds, vendorKinds *catalog
	// file is the source being read. headed is the place that first gave the
	// vendor and owner, and versioned the version.
	file              string
	headed, versioned Position
	// settings is true under [Decoder.DecodeValue], which has a few rules of its own.
	settings bool

	usedVars    map[string]bool
	substituted map[*yaml.Node]substitution
	// bareReferences is true of a file that parses only with its variables masked.
	bareReferences bool
	// afterSubstitution measures what aliases add once variables have their values.
	afterSubstitution expansion

	predecessors []predecessor
	expansion    expansion
	included     map[inclusion]reading
	// reserved counts the bytes of what has been decoded.
	reserved int
	faults   []error
	// unlisted counts the faults beyond maxFaults, and failures all that were met.
	unlisted, failures int
}

func (d Decoder) newReader() *reader {
	return &reader{Decoder: d, included: map[inclusion]reading{}, usedVars: map[string]bool{}, substituted: map[*yaml.Node]substitution{}}
}

func (r *reader) source(source Source) {
	r.afterSubstitution.anchors = nil
	clear(r.substituted)
	for i, document := range r.documents(source) {
		// What a document that is given up defines may be needed by the next.
		if r.full() || !r.prepare(document, i == 0) {
			return
		}
		r.document(document, i == 0)
	}
}

func (r *reader) documents(source Source) []*yaml.Node {
	r.file = source.Name
	data, err := readAtMost(source.Reader, maxSourceBytes)
	if err != nil {
		r.fail(nil, "", err)
		return nil
	}
	return r.parse(data)
}

const expectedManifest = "a manifest with vendor, owner and objects"

// prepare reads a document's version and substitutes its variables. It reports
// whether the document can be read.
func (r *reader) prepare(n *yaml.Node, first bool) bool {
	entries, ok := r.entries(n, "", expectedManifest)
	if !ok || !r.version(n, entries, first) {
		return false
	}
	failures := r.failures
	if r.manifest.Version == Version1 {
		r.refuseVariables(n)
		return r.failures == failures
	}
	r.substitute(n)
	if _, at, err := r.afterSubstitution.measure(n, 0); err != nil {
		r.fail(at, "", err)
	}
	return r.failures == failures
}

func (r *reader) document(n *yaml.Node, first bool) {
	entries, _ := r.entries(n, "", expectedManifest)
	keys := []string{"vendor", "owner", "objects", "version", "$schema"}
	for e := range untilFull(r, entries) {
		if !slices.Contains(keys, e.key.Value) && !isExtension(e.key.Value) {
			r.fail(e.key, "", unknown("key", e.key.Value, keys))
		}
	}
	// Only a later document of a file may leave out its heading, and only all of
	// it, so that an owner on the last line always shows that a file is whole.
	if first || entries.value("vendor") != nil || entries.value("owner") != nil {
		r.heading(n, entries)
	}
	objects := r.required(n, entries, "objects")
	if objects == nil || r.kinds == nil {
		return
	}
	for element := range untilFull(r, r.elements(objects, "objects")) {
		if object := r.object(element); object != nil {
			r.manifest.Objects = append(r.manifest.Objects, object)
			r.manifest.origins = append(r.manifest.origins, r.originOf(object, element))
		}
	}
}

func (r *reader) required(document *yaml.Node, entries entries, key string) *yaml.Node {
	n := entries.value(key)
	if n == nil {
		r.fail(document, key, errors.New("is missing; is the file cut off?"))
	}
	return n
}

func (r *reader) heading(document *yaml.Node, entries entries) {
	if r.headed == (Position{}) {
		r.headed = r.position(document)
	}
	agreed := func(key, given string, earlier *string, same func(a, b string) bool) (*yaml.Node, bool) {
		if given != "" && entries.value(key) == nil {
			*earlier = cmp.Or(*earlier, given)
			return document, true
		}
		n := r.required(document, entries, key)
		if n == nil {
			return nil, false
		}
		switch text, ok := r.text(n, key); {
		case !ok:
		case given != "" && !same(text, given):
			r.fail(n, key, fmt.Errorf("is %.64q here, but the run is for %.64q", text, given))
		case *earlier != "" && !same(text, *earlier):
			r.fail(n, key, fmt.Errorf("is %.64q here but %.64q at %s; one run has one %s", text, *earlier, r.headed, key))
		default:
			*earlier = cmp.Or(*earlier, text)
			return n, true
		}
		return nil, false
	}
	if n, ok := agreed("owner", r.Owner, &r.manifest.Owner, func(a, b string) bool { return a == b }); ok {
		r.manifest.ownerAt = cmp.Or(r.manifest.ownerAt, r.position(n))
	}
	r.kinds = nil
	n, ok := agreed("vendor", r.Vendor, &r.manifest.Vendor, strings.EqualFold)
	if !ok {
		return
	}
	if r.vendorKinds != nil {
		r.kinds = r.vendorKinds
	} else if target, err := r.targetNamed(r.manifest.Vendor); err != nil {
		r.fail(n, "", err)
	} else if r.use(target) {
		r.manifest.Vendor, r.vendorKinds = target.Driver().Name(), r.kinds
	}
}

func (d Decoder) targetNamed(vendor string) (reconcile.Target, error) {
	if d.TargetFor != nil {
		return d.TargetFor(strings.ToLower(vendor))
	}
	var names []string
	for _, target := range d.Targets {
		if strings.EqualFold(target.Driver().Name(), vendor) {
			return target, nil
		}
		names = append(names, target.Driver().Name())
	}
	return nil, suggest.Unknown("vendor", vendor, names)
}

func (r *reader) use(target reconcile.Target) bool {
	kinds, err := newCatalog(target)
	if err != nil {
		r.fail(nil, "", err)
		return false
	}
	r.kinds, r.manifest.target = kinds, target
	return true
}
