package gridscale

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/trueup/trueup/gridscale/internal/api"
	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// attachment is an element of one of a server's lists.
type attachment interface {
	// target is what is attached. In a write, its key is a UUID.
	target() reconcile.ID
	boots() bool
}

func (s ServerStorage) target() reconcile.ID  { return reconcile.ID{Kind: kindStorage, Key: s.Name} }
func (n ServerNetwork) target() reconcile.ID  { return reconcile.ID{Kind: kindNetwork, Key: n.Name} }
func (i ServerIP) target() reconcile.ID       { return reconcile.ID{Kind: kindIP, Key: i.Name} }
func (i ServerISOImage) target() reconcile.ID { return reconcile.ID{Kind: kindISOImage, Key: i.Name} }

func (ServerIP) boots() bool         { return false }
func (i ServerISOImage) boots() bool { return codec.ValueOf(i.BootDevice) }

// attacher changes one list of one server, element by element.
type attacher[E attachment] struct {
	*cloud
	server string
	// leavesFirst picks the removals that make room for the additions.
	leavesFirst func(E) bool
	// shape, if set, has the last word on a body. Before is zero for an addition.
	shape func(before, after E, body codec.Object)
	// then, if set, follows an addition or a change.
	then func(ctx context.Context, before, after E) error
}

func (c *cloud) updateAttachments(ctx context.Context, current, desired Server) error {
	storages, networks := reconcile.DiffList(current.Storages, desired.Storages), reconcile.DiffList(current.Networks, desired.Networks)
	server := current.UUID
	return vendorkit.InTurn(
		func() error {
			full := len(current.Storages)+len(storages.Added) > min(current.storageLimit(), desired.storageLimit())
			return attacher[ServerStorage]{
				cloud: c, server: server, leavesFirst: func(s ServerStorage) bool { return full || s.boots() || s.isLocal() },
			}.apply(ctx, storages)
		},
		func() error {
			full := len(current.Networks)+len(networks.Added) > privateNetworkLimit
			return attacher[ServerNetwork]{
				cloud: c, server: server, leavesFirst: func(n ServerNetwork) bool { return full || n.boots() }, shape: shapeInterface,
				then: func(ctx context.Context, before, after ServerNetwork) error { return c.pin(ctx, server, before, after) },
			}.apply(ctx, networks)
		},
		func() error {
			return attacher[ServerIP]{
				cloud: c, server: server, leavesFirst: func(ServerIP) bool { return true },
			}.apply(ctx, reconcile.DiffList(current.PublicIPs, desired.PublicIPs))
		},
		func() error { return c.updateISOImages(ctx, current, desired) },
	)
}

// updateISOImages sets bootdevice in a call of its own, since attaching does not
// take it.
func (c *cloud) updateISOImages(ctx context.Context, current, desired Server) error {
	images := attacher[ServerISOImage]{
		cloud: c, server: current.UUID, leavesFirst: func(ServerISOImage) bool { return true },
		shape: func(_, _ ServerISOImage, body codec.Object) { delete(body, "bootdevice") },
	}
	images.then = func(ctx context.Context, _, image ServerISOImage) error {
		if image.BootDevice == nil {
			return nil
		}
		return c.Patch(ctx, images.path(image), codec.Object{"bootdevice": image.boots()})
	}
	return images.apply(ctx, reconcile.DiffList(current.ISOImages, desired.ISOImages))
}

// shapeInterface tells an empty l3security, which blocks every address, from null.
func shapeInterface(before, after ServerNetwork, body codec.Object) {
	switch blocked, blocks := codec.ValueOf(before.L3SecurityBlockAll), codec.ValueOf(after.L3SecurityBlockAll); {
	case blocks && !blocked:
		body["l3security"] = []string{}
	case blocked && !blocks && len(after.L3Security) == 0:
		body["l3security"] = nil
	}
}

func (c *cloud) pin(ctx context.Context, server string, before, after ServerNetwork) error {
	path := api.Path(kindNetwork, after.Name) + "/pinned_servers/" + rest.Escape(server)
	switch ip := codec.ValueOf(after.PinnedIP); ip {
	case codec.ValueOf(before.PinnedIP):
		return nil
	case "":
		return c.Write(ctx, http.MethodDelete, path, nil)
	default:
		return c.Patch(ctx, path, codec.Object{"ip": ip})
	}
}

// move is one call, and the call that takes it back.
type move struct{ do, undo func() error }

// apply adds before it removes where there is room. A boot device gives up its
// flag before another takes it. If room was made for something that is then
// refused, the list is put back as it was.
func (t attacher[E]) apply(ctx context.Context, changes reconcile.ListChanges[E]) error {
	var makeRoom, add []move
	var tidy []func() error
	for _, pair := range changes.Changed {
		m := move{func() error { return t.change(ctx, pair.Old, pair.New) }, func() error { return t.change(ctx, pair.New, pair.Old) }}
		if pair.Old.boots() {
			makeRoom = append(makeRoom, m)
		} else {
			add = append(add, m)
		}
	}
	for _, element := range changes.Added {
		add = append(add, move{func() error { return t.attach(ctx, element) }, func() error { return t.detach(ctx, element) }})
	}
	for _, element := range changes.Removed {
		m := move{func() error { return t.detach(ctx, element) }, func() error { return t.attach(ctx, element) }}
		if t.leavesFirst(element) {
			makeRoom = append(makeRoom, m)
		} else {
			tidy = append(tidy, m.do)
		}
	}
	moves := slices.Concat(makeRoom, add)
	for i, m := range moves {
		if err := m.do(); err != nil {
			if i == 0 || len(makeRoom) == 0 || errors.Is(err, reconcile.ErrOutcomeUnknown) {
				return err
			}
			return putBack(moves[:i], err)
		}
	}
	return vendorkit.InTurn(tidy...)
}

func putBack(done []move, refusal error) error {
	var failures []error
	for _, m := range slices.Backward(done) {
		failures = append(failures, m.undo())
	}
	if failure := errors.Join(failures...); failure != nil {
		return fmt.Errorf("%w; what had made room could not be put back: %s", refusal, failure.Error())
	}
	return fmt.Errorf("%w; what had made room was put back", refusal)
}

func (t attacher[E]) collection(element E) string {
	return api.Path(kindServer, t.server) + "/" + element.target().Kind + "s"
}

func (t attacher[E]) path(element E) string {
	return t.collection(element) + "/" + rest.Escape(element.target().Key)
}

// attach leaves nothing behind if a part of it is refused.
func (t attacher[E]) attach(ctx context.Context, element E) error {
	var none E
	if err := t.Write(ctx, http.MethodPost, t.collection(element), t.shaped(none, element, resource.Encode(element))); err != nil || t.then == nil {
		return err
	}
	err := t.then(ctx, none, element)
	if err != nil && !errors.Is(err, reconcile.ErrOutcomeUnknown) {
		_ = t.detach(ctx, element) // if it stays, the next run completes it
	}
	return err
}

func (t attacher[E]) change(ctx context.Context, before, after E) error {
	if err := t.Patch(ctx, t.path(after), t.shaped(before, after, resource.EncodeChanges(before, after))); err != nil || t.then == nil {
		return err
	}
	return t.then(ctx, before, after)
}

func (t attacher[E]) shaped(before, after E, body codec.Object) codec.Object {
	if t.shape != nil {
		t.shape(before, after, body)
	}
	return body
}

func (t attacher[E]) detach(ctx context.Context, element E) error {
	err := t.Write(ctx, http.MethodDelete, t.path(element), nil)
	gone := errors.Is(err, reconcile.ErrNotFound)
	if api.HasStatus(err, http.StatusConflict) { // a refusal, or it is detached already
		_, lookErr := t.Do(ctx, rest.Request{Path: t.path(element)})
		gone = errors.Is(lookErr, reconcile.ErrNotFound)
	}
	if gone {
		return nil
	}
	return err
}

// checkTargets makes sure that what is to be attached can be seen, before the
// server is stopped for it.
func (c *cloud) checkTargets(ctx context.Context, current, desired Server) error {
	for _, id := range desired.targets() {
		if slices.Contains(current.targets(), id) {
			continue
		}
		if _, err := c.Get(ctx, api.Path(id.Kind, id.Key), id.Kind); err != nil {
			return fmt.Errorf("the server was left running: %w", err)
		}
	}
	return nil
}

func (s Server) targets() []reconcile.ID {
	ids := slices.Concat(targetsOf(s.Storages), targetsOf(s.Networks), targetsOf(s.PublicIPs), targetsOf(s.ISOImages))
	for _, nic := range s.Networks {
		if nic.FirewallTemplate != "" {
			ids = append(ids, reconcile.ID{Kind: kindFirewall, Key: nic.FirewallTemplate})
		}
	}
	return ids
}

func targetsOf[E attachment](list []E) (ids []reconcile.ID) {
	for _, element := range list {
		ids = append(ids, element.target())
	}
	return ids
}

// pinsOf gives a reply with the network's pinned_servers. For one server it asks for just
// those, since the whole network describes every server on it.
func (c *cloud) pinsOf(ctx context.Context, server api.Source, network string) (reply codec.Object, err error) {
	if server.Listed {
		return c.Related(ctx, server, kindNetwork, network)
	}
	path := api.Path(kindNetwork, network) + "/pinned_servers"
	if _, err = c.Do(ctx, rest.Request{Path: path, Into: &reply}); errors.Is(err, reconcile.ErrNotFound) {
		return nil, nil
	}
	if _, present := reply["pinned_servers"]; err == nil && !present {
		return c.Related(ctx, server, kindNetwork, network)
	}
	return reply, err
}
