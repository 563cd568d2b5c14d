package api

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Handle makes the calls on one object, one after another.
type Handle struct {
	*Client
	Link Link
	// Reply is the object as last read, where its kind keeps that.
	Reply Doc
	// written is true once Reply is out of date.
	written bool
}

// Send starts an operation on the object, and waits for its end.
func (h *Handle) Send(ctx context.Context, w Write) error {
	if h.Link.Collection == "networks" || h.Link.Collection == "subnetworks" {
		if err := h.networkTurn.Acquire(ctx, 1); err != nil {
			return err
		}
		defer h.networkTurn.Release(1)
	}
	h.written = true
	return h.operate(ctx, h.Link.Scope, w)
}

// Sibling returns a handle on another object of the same scope.
func (h *Handle) Sibling(collection, name string) *Handle {
	return &Handle{Client: h.Client, Link: Link{Scope: h.Link.Scope, Collection: collection, Name: name}}
}

// Latest returns the object's reply, read again if it has been written since.
func (h *Handle) Latest(ctx context.Context) (Doc, error) {
	if h.written {
		reply, err := h.Get(ctx, h.Link)
		if err != nil {
			return nil, err
		}
		h.Reply, h.written = reply, false
	}
	return h.Reply, nil
}

// Insert creates the object.
func (h *Handle) Insert(ctx context.Context, body Doc) error {
	return h.Send(ctx, Write{Method: http.MethodPost, Path: h.Link.Scope + "/" + h.Link.Collection, Body: body})
}

// Delete removes the object.
func (h *Handle) Delete(ctx context.Context) error {
	return h.Send(ctx, Write{Method: http.MethodDelete, Path: h.Link.Path()})
}

// Call invokes a named method, such as setTarget.
func (h *Handle) Call(ctx context.Context, method string, body Doc) error {
	return h.CallWith(ctx, method, nil, body)
}

// CallWith is [Handle.Call] for a method that takes parameters.
func (h *Handle) CallWith(ctx context.Context, method string, query url.Values, body Doc) error {
	path, isGlobal := h.Link.Path(), h.Link.Scope == Global
	if isGlobal && strings.HasPrefix(h.Link.Collection, "targetHttp") && (method == "setUrlMap" || method == "setSslCertificates") {
		path = h.Link.Collection + "/" + h.Link.Name // these two alone have no "global/"
	}
	return h.Send(ctx, Write{
		Method: http.MethodPost, Path: path + "/" + method, Query: query, Body: body,
		anonymous: isGlobal && method == "setLabels" || strings.HasSuffix(method, "Rule"),
	})
}

// Patch sends body, unless it is empty, with the fingerprint if there is one.
func (h *Handle) Patch(ctx context.Context, body Doc) error { return h.PatchWith(ctx, nil, body) }

// PatchWith is [Handle.Patch] with parameters.
func (h *Handle) PatchWith(ctx context.Context, query url.Values, body Doc) error {
	if len(body) == 0 {
		return nil
	}
	if h.Reply["fingerprint"] != nil {
		reply, err := h.Latest(ctx)
		if err != nil {
			return err
		}
		body["fingerprint"] = reply["fingerprint"]
	}
	return h.Send(ctx, Write{Method: http.MethodPatch, Path: h.Link.Path(), Query: query, Body: body})
}

// PatchSingly is for kinds that take one field in each patch.
func (h *Handle) PatchSingly(ctx context.Context, body Doc) error {
	for _, name := range slices.Sorted(maps.Keys(body)) {
		if err := h.Patch(ctx, Doc{name: body[name]}); err != nil {
			return err
		}
	}
	return nil
}

// maxMembersPerCall is the most that Google's own controllers send.
const maxMembersPerCall = 1000

// CallForMembers invokes a method that adds or removes VMs.
func CallForMembers[Ref ~string](ctx context.Context, h *Handle, method string, members []Ref) error {
	for batch := range slices.Chunk(members, maxMembersPerCall) {
		if err := h.Call(ctx, method, Doc{"instances": WrapEach(h, "instance", batch)}); err != nil {
			return err
		}
	}
	return nil
}

// WrapEach puts each reference in an object of its own, under key.
func WrapEach[Ref ~string](h *Handle, key string, refs []Ref) []Doc {
	wrapped := make([]Doc, len(refs))
	for i, ref := range refs {
		wrapped[i] = Doc{key: URL(string(ref), h.Project())}
	}
	return wrapped
}
