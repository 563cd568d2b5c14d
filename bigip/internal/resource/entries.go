package resource

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/trueup/trueup/bigip/internal/address"
	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

// hasOwnURLs reports whether the entries of f are written one by one. Writing the
// whole list would make all of them anew, and reset their health.
func hasOwnURLs(f *codec.Field) bool { return f.Has("sub") && f.Word("rank") != "name" }

// entriesOf gives the items of an expanded subcollection, in the order of their rank.
func entriesOf(f *codec.Field, raw api.Props) []any {
	items := slices.DeleteFunc(raw.Subcollection(f.Wire), IsEphemeral)
	rank := func(item api.Props) int {
		number, _ := strconv.Atoi(codec.TextAt(item, f.Word("rank")))
		return number
	}
	if f.Has("rank") {
		slices.SortFunc(items, func(a, b api.Props) int {
			return cmp.Or(rank(a)-rank(b), strings.Compare(a.Text("name"), b.Text("name")))
		})
	}
	entries := make([]any, len(items))
	for i, item := range items {
		entries[i] = codec.Object(item)
	}
	return entries
}

// IsEphemeral picks the nodes and members that the device makes from DNS answers.
func IsEphemeral(raw api.Props) bool { return raw.Text("ephemeral") == "true" }

// keyOf gives the name of an entry of the list f.
func keyOf(f *codec.Field, entry reflect.Value) string {
	if host, port := tagged(f.Children, "host"), tagged(f.Children, "port"); host != nil && port != nil {
		return address.Endpoint{Host: host.Of(entry).String(), Port: int(port.Of(entry).Int())}.String()
	}
	return f.Children[slices.IndexFunc(f.Children, namesEntry)].Of(entry).String()
}

func newEntry(f *codec.Field, entry reflect.Value, place int) api.Props {
	b := Body{Props: api.Props{}, Changed: func(...string) bool { return true }}
	b.put(f.Children, entry)
	b.putMetadata(f.Children, entry, "", false)
	if tagged(f.Children, "host") != nil {
		maps.Copy(b.Props, api.Identity(keyOf(f, entry)))
	}
	if f.Word("rank") == "name" {
		b.Props["name"] = strconv.Itoa(place)
	} else if f.Has("rank") {
		b.Props[f.Word("rank")] = place
	}
	return b.Props
}

// entryChange is one entry before and after an update. Either may be invalid.
type entryChange struct {
	*codec.Field
	before, after reflect.Value
	from, to      int
	native        api.Props
	// name is as the device spells it, which for port 0 may be with a word.
	name string
}

func entryChanges(f *codec.Field, before, after reflect.Value, native api.Props) (changes []*entryChange) {
	byKey := map[string]*entryChange{}
	at := func(entry reflect.Value) *entryChange {
		key := keyOf(f, entry)
		if byKey[key] == nil {
			byKey[key] = &entryChange{Field: f, name: key, from: -1, native: api.Props{}}
			changes = append(changes, byKey[key])
		}
		return byKey[key]
	}
	for i := range after.Len() {
		c := at(after.Index(i))
		c.after, c.to = after.Index(i), i
	}
	for i := range before.Len() {
		c := at(before.Index(i))
		c.before, c.from = before.Index(i), i
	}
	for _, raw := range native.Subcollection(f.Wire) {
		name := cmp.Or(raw.Text("fullPath"), raw.Text("name"))
		endpoint, _ := address.ParseEndpoint(name)
		if c := cmp.Or(byKey[name], byKey[endpoint.String()]); c != nil {
			c.native, c.name = raw, name
		}
	}
	return changes
}

// differs reports whether any field below fields that pick accepts has changed.
func differs(fields codec.Fields, before, after reflect.Value, pick func(*codec.Field) bool) bool {
	return slices.ContainsFunc(fields, func(f *codec.Field) bool {
		if pick(f) {
			return f.Sent() && !f.Same(f.Of(before), f.Of(after))
		}
		return !f.IsList() && differs(f.Children, codec.OrZero(f.Of(before)), codec.OrZero(f.Of(after)), pick)
	})
}

// The stages of an update. Whatever adds capacity comes before whatever takes it away.
const (
	adding = iota
	enabling
	changing
	disabling
	forcingOffline
	recreating
	removing
)

func (c *entryChange) stage() int {
	switch {
	case !c.before.IsValid():
		return adding
	case !c.after.IsValid():
		return removing
	case differs(c.Children, c.before, c.after, isFixed):
		return recreating
	}
	return max(changing+c.withdrawal(c.after)-c.withdrawal(c.before), enabling)
}

// withdrawal is how far an entry is out of service.
func (c *entryChange) withdrawal(entry reflect.Value) int {
	if f := tagged(c.Children, "state"); f != nil {
		return max(slices.Index([]string{"enabled", "disabled", "forced-offline"}, f.Of(entry).String()), 0)
	}
	if f := tagged(c.Children, "pair"); f != nil && !codec.OrZero(f.Of(entry)).Bool() {
		return 1
	}
	return 0
}

func (c *entryChange) patch(reordered bool) api.Props {
	b := Body{Props: api.Props{}, Native: c.native, Changed: func(paths ...string) bool {
		return differs(c.Children, c.before, c.after, func(f *codec.Field) bool { return slices.Contains(paths, f.Path) })
	}}
	b.put(c.Children, c.after)
	b.putMetadata(c.Children, c.after, "", false)
	if reordered && codec.TextAt(c.native, c.Word("rank")) != strconv.Itoa(c.to) {
		b.Props[c.Word("rank")] = c.to
	}
	return b.Props
}

var upperCase = regexp.MustCompile(`[A-Z]`)

// updateEntries writes the changed entries of the list f, of the object at key.
func (r *Resource) updateEntries(ctx context.Context, f *codec.Field, key string, request UpdateRequest) error {
	native, _ := request.Native.(api.Props)
	changes := entryChanges(f, f.Of(reflect.ValueOf(request.Current)), f.Of(reflect.ValueOf(request.Desired)), native)
	reordered := f.Has("rank") && slices.ContainsFunc(changes, func(c *entryChange) bool { return c.after.IsValid() && c.from != c.to })
	slices.SortStableFunc(changes, func(a, b *entryChange) int { return a.stage() - b.stage() })
	collection := r.collectionOf(request.Current) + "/" + api.PathSegment(key) + "/" + strings.ToLower(upperCase.ReplaceAllString(f.Wire, "-$0"))
	for _, c := range changes {
		var err error
		switch c.stage() {
		case adding:
			err = r.store.Do(ctx, api.Post(collection, newEntry(f, c.after, c.to)))
		case removing:
			err = r.store.Do(ctx, api.Remove(collection, c.name))
		case recreating:
			err = r.recreate(ctx, collection, c)
		default:
			if body := c.patch(reordered); len(body) > 0 {
				err = r.store.Do(ctx, api.Patch(collection, c.name, body))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// recreate removes an entry and adds it again. A transaction would fold the two
// into a change in place, so after any failure it puts the old entry back itself.
func (r *Resource) recreate(ctx context.Context, collection string, c *entryChange) error {
	err := r.store.Do(ctx, api.Remove(collection, c.name), api.Post(collection, newEntry(c.Field, c.after, c.to)))
	if err == nil {
		return nil
	}
	restore := api.Post(collection, newEntry(c.Field, c.before, c.from))
	restore.Safety = rest.Idempotent
	if failure := r.store.Do(ctx, restore); failure != nil && !errors.Is(failure, reconcile.ErrExists) {
		return fmt.Errorf("%w; %s may now be missing, as it could not be put back: %s", err, c.name, failure.Error())
	}
	return err
}
