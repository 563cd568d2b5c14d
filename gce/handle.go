package gce

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
)

// handle makes the calls on one object, one after another.
type handle struct {
	*api
	link link
	// reply is the object as last read, if its kind has a fingerprint.
	reply doc
	// written is true once reply is out of date.
	written bool
}

func (h *handle) send(ctx context.Context, w write) error {
	if h.link.collection == networks.name || h.link.collection == subnetworks.name {
		if err := h.networkTurn.Acquire(ctx, 1); err != nil {
			return err
		}
		defer h.networkTurn.Release(1)
	}
	w.scope, h.written = h.link.scope, true
	return h.operate(ctx, w)
}

// latest returns the object's reply, read again if it has been written since.
func (h *handle) latest(ctx context.Context) (doc, error) {
	if h.written {
		reply, err := h.get(ctx, h.link)
		if err != nil {
			return nil, err
		}
		h.reply, h.written = reply, false
	}
	return h.reply, nil
}

func (h *handle) insert(ctx context.Context, body doc) error {
	return h.send(ctx, write{method: http.MethodPost, path: h.link.scope + "/" + h.link.collection, body: body})
}

func (h *handle) remove(ctx context.Context) error {
	return h.send(ctx, write{method: http.MethodDelete, path: h.link.path()})
}

// call invokes a named method, such as setTarget.
func (h *handle) call(ctx context.Context, method string, body doc) error {
	return h.callWith(ctx, method, nil, body)
}

func (h *handle) callWith(ctx context.Context, method string, query url.Values, body doc) error {
	path := h.link.path()
	if h.link.scope == global && (method == "setUrlMap" || method == "setSslCertificates") {
		path = h.link.collection + "/" + h.link.name // these two alone have no "global/"
	}
	return h.send(ctx, write{
		method: http.MethodPost, path: path + "/" + method, query: query, body: body,
		anonymous: h.link.scope == global && method == "setLabels",
	})
}

// patch sends body, unless it is empty, with the fingerprint if there is one.
func (h *handle) patch(ctx context.Context, body doc) error {
	if len(body) == 0 {
		return nil
	}
	if h.reply["fingerprint"] != nil {
		reply, err := h.latest(ctx)
		if err != nil {
			return err
		}
		body["fingerprint"] = reply["fingerprint"]
	}
	return h.send(ctx, write{method: http.MethodPatch, path: h.link.path(), body: body})
}

// patchSingly is for kinds that take one field in each patch.
func (h *handle) patchSingly(ctx context.Context, body doc) error {
	for _, name := range slices.Sorted(maps.Keys(body)) {
		if err := h.patch(ctx, doc{name: body[name]}); err != nil {
			return err
		}
	}
	return nil
}

// maxMembersPerCall is the most that Google's own controllers send.
const maxMembersPerCall = 1000

// callForMembers invokes a method that adds or removes VMs.
func (h *handle) callForMembers(ctx context.Context, method string, members []Ref) error {
	for batch := range slices.Chunk(members, maxMembersPerCall) {
		if err := h.call(ctx, method, doc{"instances": h.wrapEach("instance", batch)}); err != nil {
			return err
		}
	}
	return nil
}

func (h *handle) wrapEach(key string, refs []Ref) []doc {
	wrapped := make([]doc, len(refs))
	for i, ref := range refs {
		wrapped[i] = doc{key: ref.url(h.project)}
	}
	return wrapped
}

// steps is the calls of one change, in their order.
type steps []func() error

// addIf appends step if it is needed.
func (s *steps) addIf(needed bool, step func() error) {
	if needed {
		*s = append(*s, step)
	}
}

// run stops at the first failure.
func (s *steps) run() error {
	for _, step := range *s {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
