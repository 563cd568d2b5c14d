package gcetest

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
)

// doc is a JSON object. Resources are untyped so that unknown fields survive.
type doc = map[string]any

func text(d doc, key string) string { s, _ := d[key].(string); return s }

func number(d doc, key string) float64 { n, _ := d[key].(float64); return n }

func child(d doc, key string) doc { c, _ := d[key].(doc); return c }

func list(d doc, key string) []any { l, _ := d[key].([]any); return l }

func has(d doc, key string) bool { return !isEmpty(d[key]) }

func isSet(d doc, key string) bool { b, _ := d[key].(bool); return b }

func children(d doc, key string) []doc { return elements[doc](list(d, key)) }

func texts(d doc, key string) []string { return elements[string](list(d, key)) }

func elements[T any](items []any) []T {
	var out []T
	for _, item := range items {
		if v, ok := item.(T); ok {
			out = append(out, v)
		}
	}
	return out
}

func toList[T any](items []T) []any {
	out := make([]any, len(items))
	for i, item := range items {
		out[i] = item
	}
	return out
}

// ensure returns the object at key, adding it if need be.
func ensure(d doc, key string) doc {
	if child(d, key) == nil {
		d[key] = doc{}
	}
	return child(d, key)
}

// fill gives d the defaults that it lacks.
func fill(d, defaults doc) {
	for key, value := range defaults {
		if d[key] == nil || d[key] == "" {
			d[key] = value
		}
	}
}

// count says how many of the keys d has.
func count(d doc, keys ...string) int {
	return len(slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !has(d, key) }))
}

func drop(d doc, keys ...string) {
	for _, key := range keys {
		delete(d, key)
	}
}

func isEmpty(value any) bool {
	if items, ok := value.([]any); ok {
		return len(items) == 0
	}
	return value == nil || value == "" || value == false
}

// clone copies d deeply, without nulls and empty lists, which replies never hold.
func clone(d doc) doc {
	out := make(doc, len(d))
	for key, value := range d {
		value = cloneValue(value)
		if items, isList := value.([]any); value != nil && (!isList || len(items) > 0) {
			out[key] = value
		}
	}
	return out
}

func cloneValue(value any) any {
	switch v := value.(type) {
	case doc:
		return clone(v)
	case []any:
		out := make([]any, 0, len(v))
		for _, element := range v {
			if element != nil { // Google's Terraform provider sends such lists
				out = append(out, cloneValue(element))
			}
		}
		return out
	}
	return value
}

// merge applies a JSON merge patch.
func merge(target, patch doc, nullKeepsLists bool) {
	for key, value := range patch {
		switch v := value.(type) {
		case nil:
			if !nullKeepsLists || list(target, key) == nil {
				delete(target, key)
			}
		case doc:
			merge(ensure(target, key), v, nullKeepsLists)
		default:
			target[key] = cloneValue(v)
		}
	}
}

// visit calls f with each object that holds the end of a dotted path, which
// passes through lists.
func visit(d doc, path string, f func(holder doc, key string)) {
	key, rest, nested := strings.Cut(path, ".")
	switch {
	case d[key] == nil:
	case !nested:
		f(d, key)
	case child(d, key) != nil:
		visit(child(d, key), rest, f)
	default:
		for _, element := range children(d, key) {
			visit(element, rest, f)
		}
	}
}

// eachSet calls f, innermost first, with every list that has no promised order.
func eachSet(d doc, f func(set []any)) {
	var nested []string // most keys are not, and sorting them all slows every list
	for key, value := range d {
		switch value.(type) {
		case doc, []any:
			nested = append(nested, key)
		}
	}
	slices.Sort(nested)
	for _, key := range nested {
		if inner := child(d, key); inner != nil {
			eachSet(inner, f)
		}
		for _, element := range children(d, key) {
			eachSet(element, f)
		}
		if set := list(d, key); len(set) > 1 && isUnordered(d, key) {
			f(set)
		}
	}
}

func isUnordered(d doc, key string) bool {
	switch key {
	case "instances", "backends", "allowed", "denied", "ports", "sourceRanges", "destinationRanges", "sourceTags",
		"targetTags", "sourceServiceAccounts", "targetServiceAccounts", "hosts", "hostRules", "pathMatchers",
		"pathRules", "paths", "namedPorts", "secondaryIpRanges", "subnetworks", "users", "usedBy", "scopes", "targetPools", "natIps", endpointsKey:
		return true
	}
	return key == "items" && !strings.HasSuffix(text(d, "kind"), "List")
}

func encode(value any) string {
	data, _ := json.Marshal(value) // only decoded JSON and literals get here
	return string(data)
}

func fingerprint(value any) string {
	if d, isDoc := value.(doc); isEmpty(value) || isDoc && len(d) == 0 {
		return "42WmSpB8rSM="
	}
	sum := sha256.Sum256([]byte(encode(value)))
	return base64.URLEncoding.EncodeToString(sum[:8])
}
