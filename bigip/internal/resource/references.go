package resource

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// reference is a path in a field.
type reference struct {
	field string
	names namespace
	key   string
}

// untaggedKinds gives the kinds that the field f can refer to beyond those in its ref tag.
func (r *Resource) untaggedKinds(f *codec.Field) (kinds []string) {
	if namespace(f.Word("to")) == keyFileNames {
		return []string{"certificate"}
	}
	for _, other := range r.store.byNames[namespace(f.Word("to"))] {
		if !slices.Contains(f.References, other.kind) && f.Name != "defaultsFrom" {
			kinds = append(kinds, other.kind)
		}
	}
	return kinds
}

func (r *Resource) mayUse() []string {
	kinds := slices.Clone(r.MayUse)
	r.untagged = map[*codec.Field][]string{}
	eachField(r.fields, func(f *codec.Field) {
		if f.Has("to") {
			r.untagged[f] = r.untaggedKinds(f)
			kinds = append(kinds, r.untagged[f]...)
		}
	})
	if r.words["address"] || r.words["domain"] {
		kinds = append(kinds, "route-domain")
	}
	if r.words["gateway"] {
		kinds = append(kinds, "self")
	}
	if r.Collection != Partitions {
		kinds = append(kinds, string(folderNames))
	}
	return kinds
}

// uses gives what object depends on beyond its ref tags.
func (r *Resource) uses(object Object) (ids []reconcile.ID) {
	if r.Uses != nil {
		ids = r.Uses(object)
	}
	r.eachText(reflect.ValueOf(object), "to", func(f *codec.Field, text reflect.Value) {
		names, key := namespace(f.Word("to")), text.String()
		if r.store.isBuiltIn(names, key) {
			return
		}
		if names == keyFileNames {
			key = CertFileOf(key)
		}
		for _, kind := range r.untagged[f] {
			ids = append(ids, reconcile.ID{Kind: kind, Key: key})
		}
	})
	for _, domain := range r.domainsOf(object) {
		ids = append(ids, reconcile.ID{Kind: "route-domain", Key: domain})
	}
	if folder := subfolderOf(object.ObjectID().Key); folder != "" {
		ids = append(ids, reconcile.ID{Kind: string(folderNames), Key: folder})
	}
	return ids
}

// subfolderOf gives the folder of an object, unless that is a partition.
func subfolderOf(key string) string {
	if folder := api.FolderOf(key); strings.Count(folder, "/") > 1 {
		return folder
	}
	return ""
}

// uncheckedReferences gives those that the engine does not hold to exist.
func (r *Resource) uncheckedReferences(object Object) (refs []reference) {
	if folder := subfolderOf(object.ObjectID().Key); folder != "" {
		refs = append(refs, reference{"subPath", folderNames, folder})
	}
	r.eachText(reflect.ValueOf(object), "to", func(f *codec.Field, text reflect.Value) {
		ref := reference{f.Path, namespace(f.Word("to")), text.String()}
		if checked := len(f.References) > 0 && !f.Dangling; !checked && r.likelyCollections(ref.names) != nil && !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	})
	return refs
}

// likelyCollections gives where to look for a name first, or nil if it is left to the device.
func (r *Resource) likelyCollections(n namespace) (collections []string) {
	switch {
	case n == monitorNames:
		return r.store.byKind["monitor"].collections(nil)
	case n == profileNames:
		return []string{"ltm/profile/client-ssl", "ltm/profile/http", "ltm/profile/tcp", "ltm/profile/server-ssl", "ltm/profile/fastl4"}
	case n == persistenceNames:
		return []string{"ltm/persistence/cookie", "ltm/persistence/source-addr"}
	case n == "policy":
		return []string{policies}
	case n == folderNames:
		return []string{Folders}
	case !r.OnDemand:
		return nil
	case n == "vlan":
		return []string{vlans, "net/vlan-group", "net/tunnels/tunnel"}
	}
	for _, other := range r.store.byNames[n] {
		if other.described() == nil && other.typeField != nil {
			return other.collections(other.typeField.Values)
		}
		collections = append(collections, other.Collection)
	}
	return collections
}

// exists also finds objects of a type that has no kind here.
func (r *Resource) exists(ctx context.Context, from api.Reader, ref reference) (bool, error) {
	likely := r.likelyCollections(ref.names)
	_, _, err := from.Find(ctx, likely, ref.key, "$select=name")
	if !errors.Is(err, reconcile.ErrNotFound) {
		return err == nil, err
	}
	if ref.names != monitorNames && ref.names != profileNames && ref.names != persistenceNames {
		return false, nil
	}
	types, err := typesOf(ctx, from, "ltm/"+string(ref.names))
	if err != nil {
		return false, err
	}
	if ref.names == profileNames {
		types = append(types, routingProfiles...)
	}
	for _, collection := range types {
		if slices.Contains(likely, collection) {
			continue
		}
		// A type whose module is not provisioned is refused in other ways than "not found".
		err = from.Read(ctx, rest.Request{Path: api.ObjectURL(collection, ref.key), Query: "$select=name"})
		if refusal, ok := errors.AsType[*reconcile.DeviceError](err); !ok || refusal.Status/100 != 4 {
			return err == nil, err
		}
	}
	return false, nil
}

// typesOf gives the collections that the device has in a family such as ltm/profile.
func typesOf(ctx context.Context, from api.Reader, family string) (collections []string, err error) {
	items, err := from.List(ctx, family, "")
	for _, item := range items {
		link, err := from.REST.Link(item.Child("reference").Text("link"))
		if err != nil {
			return nil, err
		}
		collections = append(collections, strings.TrimPrefix(link.Path, api.Root))
	}
	return collections, err
}
