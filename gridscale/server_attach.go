package gridscale

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/trueup/trueup/internal/rest"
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
func (i ServerISOImage) boots() bool { return valueOf(i.BootDevice) }

// attacher changes one list of one server, element by element.
type attacher[E attachment] struct {
	*api
	server string
	// leavesFirst picks the removals that make room for the additions.
	leavesFirst func(E) bool
	// shape, if set, has the last word on a body. Before is zero for an addition.
	shape func(before, after E, body document)
	// then, if set, follows an addition or a change.
	then func(ctx context.Context, before, after E) error
}

func (a *api) updateAttachments(ctx context.Context, current, desired Server) error {
	storages, networks := reconcile.DiffList(current.Storages, desired.Storages), reconcile.DiffList(current.Networks, desired.Networks)
	server := current.UUID
	return inTurn(
		func() error {
			full := len(current.Storages)+len(storages.Added) > min(current.storageLimit(), desired.storageLimit())
			return attacher[ServerStorage]{
				api: a, server: server, leavesFirst: func(s ServerStorage) bool { return full || s.boots() || s.isLocal() },
			}.apply(ctx, storages)
		},
		func() error {
			full := len(current.Networks)+len(networks.Added) > privateNetworkLimit
			return attacher[ServerNetwork]{
				api: a, server: server, leavesFirst: func(n ServerNetwork) bool { return full || n.boots() }, shape: shapeInterface,
				then: func(ctx context.Context, before, after ServerNetwork) error { return a.pin(ctx, server, before, after) },
			}.apply(ctx, networks)
		},
		func() error {
			return attacher[ServerIP]{
				api: a, server: server, leavesFirst: func(ServerIP) bool { return true },
			}.apply(ctx, reconcile.DiffList(current.PublicIPs, desired.PublicIPs))
		},
		func() error { return a.updateISOImages(ctx, current, desired) },
	)
}

// updateISOImages sets bootdevice in a call of its own, since attaching does not
// take it.
func (a *api) updateISOImages(ctx context.Context, current, desired Server) error {
	images := attacher[ServerISOImage]{
		api: a, server: current.UUID, leavesFirst: func(ServerISOImage) bool { return true },
		shape: func(_, _ ServerISOImage, body document) { delete(body, "bootdevice") },
	}
	images.then = func(ctx context.Context, _, image ServerISOImage) error {
		if image.BootDevice == nil {
			return nil
		}
		return a.patch(ctx, images.path(image), document{"bootdevice": image.boots()})
	}
	return images.apply(ctx, reconcile.DiffList(current.ISOImages, desired.ISOImages))
}

// shapeInterface tells an empty l3security, which blocks every address, from null.
func shapeInterface(before, after ServerNetwork, body document) {
	switch blocked, blocks := valueOf(before.L3SecurityBlockAll), valueOf(after.L3SecurityBlockAll); {
	case blocks && !blocked:
		body["l3security"] = []string{}
	case blocked && !blocks && len(after.L3Security) == 0:
		body["l3security"] = nil
	}
}

func (a *api) pin(ctx context.Context, server string, before, after ServerNetwork) error {
	path := objectPath(kindNetwork, after.Name) + "/pinned_servers/" + rest.Escape(server)
	switch ip := valueOf(after.PinnedIP); ip {
	case valueOf(before.PinnedIP):
		return nil
	case "":
		return a.write(ctx, http.MethodDelete, path, nil)
	default:
		return a.patch(ctx, path, document{"ip": ip})
	}
}

// apply adds before it removes where there is room. A boot device gives up its
// flag before another takes it.
func (t attacher[E]) apply(ctx context.Context, changes reconcile.ListChanges[E]) error {
	const makeRoom, add, tidy = 0, 1, 2
	var phases [3][]func() error
	for _, pair := range changes.Changed {
		phase := add
		if pair.Old.boots() {
			phase = makeRoom
		}
		phases[phase] = append(phases[phase], func() error { return t.change(ctx, pair.Old, pair.New) })
	}
	for _, element := range changes.Added {
		phases[add] = append(phases[add], func() error { return t.attach(ctx, element) })
	}
	for _, element := range changes.Removed {
		phase := tidy
		if t.leavesFirst(element) {
			phase = makeRoom
		}
		phases[phase] = append(phases[phase], func() error { return t.detach(ctx, element) })
	}
	return inTurn(slices.Concat(phases[:]...)...)
}

func (t attacher[E]) collection(element E) string {
	return objectPath(kindServer, t.server) + "/" + element.target().Kind + "s"
}

func (t attacher[E]) path(element E) string {
	return t.collection(element) + "/" + rest.Escape(element.target().Key)
}

func (t attacher[E]) attach(ctx context.Context, element E) error {
	var none E
	return t.send(ctx, none, element, encode(element), func(body document) error {
		return t.write(ctx, http.MethodPost, t.collection(element), body)
	})
}

func (t attacher[E]) change(ctx context.Context, before, after E) error {
	return t.send(ctx, before, after, encodeChanges(before, after), func(body document) error { return t.patch(ctx, t.path(after), body) })
}

func (t attacher[E]) send(ctx context.Context, before, after E, body document, write func(document) error) error {
	if t.shape != nil {
		t.shape(before, after, body)
	}
	if err := write(body); err != nil || t.then == nil {
		return err
	}
	return t.then(ctx, before, after)
}

func (t attacher[E]) detach(ctx context.Context, element E) error {
	err := t.write(ctx, http.MethodDelete, t.path(element), nil)
	gone := errors.Is(err, reconcile.ErrNotFound)
	if hasStatus(err, http.StatusConflict) { // a refusal, or it is detached already
		_, lookErr := t.do(ctx, rest.Request{Path: t.path(element)})
		gone = errors.Is(lookErr, reconcile.ErrNotFound)
	}
	if gone {
		return nil
	}
	return err
}

// checkTargets makes sure that what is to be attached can be seen, before the
// server is stopped for it.
func (a *api) checkTargets(ctx context.Context, current, desired Server) error {
	for _, id := range desired.targets() {
		if slices.Contains(current.targets(), id) {
			continue
		}
		if _, err := a.get(ctx, objectPath(id.Kind, id.Key), id.Kind); err != nil {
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
