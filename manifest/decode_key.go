package manifest

import (
	"fmt"
	"reflect"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/trueup/trueup/internal/fieldform"
)

// isKeyAlone reports whether n gives an element of a list by its key alone.
func isKeyAlone(n *yaml.Node, l *layout) bool {
	return l != nil && len(l.keyParts) > 0 &&
		(n.Kind == yaml.ScalarNode || isInclusion(n) && l.byName[n.Content[0].Value] == nil)
}

// keyAlone sets the key of the element v from text such as "http" or "web1:80".
func (r *reader) keyAlone(n *yaml.Node, f *field, v reflect.Value) {
	text, ok := r.content(n, f.Path, f.Secret, fieldform.Text)
	if !ok {
		return
	}
	v = allocated(v)
	hidden := f.Secret || r.isIncluded(n)
	parts, ok := splitKey(text, len(f.inner.keyParts))
	if !ok {
		err := fmt.Errorf("expected a mapping of fields, or the key as %s", fieldform.KeyPattern(f.Fields))
		if !hidden {
			err = fmt.Errorf("%w, found %.64q", err, text)
		}
		r.fail(n, f.Path, err)
		return
	}
	for i, part := range f.inner.keyParts {
		r.set(n, part, hidden || part.Secret, parts[i], allocated(v.FieldByIndex(part.Index)))
	}
}

// splitKey cuts from the right, since the first part may be an IPv6 address. Such
// a one may be in brackets, or be followed by a dot as on a BIG-IP: 2001:db8::1.80.
func splitKey(text string, count int) (parts []string, ok bool) {
	parts = make([]string, count)
	for i := count - 1; i > 0; i-- {
		at := strings.LastIndex(text, ":")
		if dot := strings.LastIndex(text, "."); i == 1 && dot > at && strings.Count(text, ":") > 1 {
			at = dot
		}
		if at < 0 || at == len(text)-1 || text[at-min(at, 1)] == ':' {
			return nil, false
		}
		text, parts[i] = text[:at], text[at+1:]
	}
	if count > 1 && strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	parts[0] = text
	return parts, text != ""
}
