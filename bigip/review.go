package bigip

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// review adds what only the device's habits can tell about a plan.
func (d *device) review(ctx context.Context, request reconcile.ReviewRequest) (reconcile.Review, error) {
	review, err := d.reviewReferences(ctx, request)
	if err == nil {
		err = d.reviewVirtuals(ctx, request, &review)
	}
	return review, err
}

// reviewReferences blocks references to nothing that the engine cannot see: those that may
// mean an object of a type that has no kind here, such as a server-ssl profile.
// Only objects that change are looked at, so an empty plan reads nothing more.
func (d *device) reviewReferences(ctx context.Context, request reconcile.ReviewRequest) (review reconcile.Review, err error) {
	changing := map[reconcile.ID]bool{}
	for _, change := range request.Changes {
		changing[change.ID] = len(change.Differences) > 0 || change.Action == reconcile.Create
	}
	declared := map[reference]bool{}
	for _, object := range request.Desired {
		id := object.ObjectID()
		family, _, _ := strings.Cut(id.Kind, "-") // a kind's name starts with its namespace
		declared[reference{names: namespace(family), key: id.Key}] = true
	}
	from, codecs := d.reader(request.Reading), map[reflect.Type]codec{}
	for _, object := range request.Desired {
		if !changing[object.ObjectID()] {
			continue
		}
		t := reflect.TypeOf(object)
		if codecs[t] == nil {
			codecs[t] = newCodec(t, "")
		}
		for _, ref := range uncheckedReferences(object, codecs[t]) {
			if declared[reference{names: ref.names, key: ref.key}] || ref.names.builtIn(ref.key) {
				continue
			}
			exists, err := reconcile.Once(from.reading, "exists "+string(ref.names)+" "+ref.key, func() (bool, error) { return from.exists(ctx, ref) })
			if err != nil {
				return review, err
			}
			if !exists {
				reason := fmt.Sprintf("%s refers to %s %q, which is neither listed nor on the device", ref.field, ref.names, ref.key)
				review.Blockers = append(review.Blockers, reconcile.Blocker{ID: object.ObjectID(), Reason: reason})
			}
		}
	}
	return review, nil
}

type reference struct {
	field string
	names namespace
	key   string
}

func uncheckedReferences(object reconcile.Object, fields codec) (refs []reference) {
	if folder := subfolderOf(object.ObjectID().Key); folder != "" {
		refs = append(refs, reference{"subPath", folderNames, folder})
	}
	fields.eachReference(reflect.ValueOf(object), func(f *wireField, text reflect.Value) {
		ref := reference{f.path, namespace(f.option["to"]), text.String()}
		if checked := f.class.has("ref") && !f.class.has("dangling"); !checked && ref.names.collections() != nil && !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	})
	return refs
}

// collections gives the likeliest places of a name, or nil if it is left to the device.
func (n namespace) collections() []string {
	switch n {
	case monitorNames:
		return []string{monitors + "/http", monitors + "/https", monitors + "/tcp", monitors + "/gateway-icmp"}
	case profileNames:
		return []string{clientSSLProfiles, httpProfiles, tcpProfiles, "ltm/profile/server-ssl", fastL4Profiles}
	case persistenceNames:
		return []string{cookiePersistences, sourceAddrPersistences}
	case policyNames:
		return []string{"ltm/policy"}
	case folderNames:
		return []string{folders}
	}
	return nil
}

func (r reader) exists(ctx context.Context, ref reference) (bool, error) {
	likely := ref.names.collections()
	_, _, err := r.find(ctx, likely, ref.key, "$select=name")
	if !errors.Is(err, reconcile.ErrNotFound) {
		return err == nil, err
	}
	if len(likely) == 1 {
		return false, nil
	}
	// The device lists the types that it has.
	types, err := r.list(ctx, "ltm/"+string(ref.names), "")
	if err != nil {
		return false, err
	}
	for _, item := range types {
		link, err := r.rest.Link(item.child("reference").text("link"))
		if err != nil {
			return false, err
		}
		collection := strings.TrimPrefix(link.Path, tmRoot)
		if slices.Contains(likely, collection) {
			continue
		}
		// A type whose module is not provisioned is refused in other ways than "not found".
		err = r.read(ctx, rest.Request{Path: objectURL(collection, ref.key), Query: "$select=name"})
		if refusal, ok := errors.AsType[*reconcile.DeviceError](err); !ok || refusal.Status/100 != 4 {
			return err == nil, err
		}
	}
	return false, nil
}
