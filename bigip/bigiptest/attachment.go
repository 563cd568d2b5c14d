package bigiptest

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
)

// attachment is a profile, policy or persistence profile on a virtual.
type attachment struct {
	Path    string `json:"name"`
	Context string `json:"context,omitempty"`
	Default string `json:"tmDefault,omitempty"`
}

func attachments(space string) field {
	return field{initial: []attachment{}, refersTo: space, parse: func(e *edit, raw any) (any, error) {
		entries, err := toEntries(raw)
		if err != nil {
			return nil, err
		}
		list := make([]attachment, len(entries))
		for i, entry := range entries {
			a := &list[i]
			var bare bool
			if a.Path, bare = pathIn(entry); bare {
				a.Path = e.qualify(space, entry.text("name"))
			}
			switch space {
			case profiles:
				if a.Context = e.profileContext(a.Path, entry.text("context")); a.Context == "" {
					return nil, invalidValue("context", entry["context"])
				}
			case persistence:
				if a.Default = cmp.Or(entry.text("tmDefault"), "no"); len(entries) == 1 {
					a.Default = "yes"
				}
			}
		}
		return slices.CompactFunc(sortedAttachments(list), func(a, b attachment) bool { return a.Path == b.Path }), nil
	}}
}

func sortedAttachments(list []attachment) []attachment {
	slices.SortFunc(list, func(a, b attachment) int { return cmp.Compare(a.Path, b.Path) })
	return list
}

// profileContext gives the side that a profile ends up on, or "" if it cannot go there.
func (d *device) profileContext(profile, asked string) string {
	asked = cmp.Or(asked, bothSides)
	only := map[string]string{clientSSLProfiles: "clientside", serverSSLProfiles: "serverside"}[d.kindAt(profiles, profile)]
	switch {
	case only != "" && (asked == bothSides || asked == only):
		return only
	case only == "" && (asked == bothSides || asked == "clientside" || asked == "serverside"):
		return asked
	}
	return ""
}

func (v view) attached(o *object, name string) []props {
	var items []props
	for _, a := range get[[]attachment](o.props, name) {
		item := identify(virtuals+"/"+name, objectURL(virtuals, o.path)+"/"+name, a.Path, o.generation)
		item["context"], item["nameReference"] = a.Context, v.links(o.kind.fields[name].refersTo, a.Path)
		items = append(items, withoutUnset(item))
	}
	return items
}

func (v view) readAttachment(o *object, t target, query url.Values) (any, error) {
	kindURL, self := virtuals+"/"+t.attached, objectURL(virtuals, o.path)+"/"+t.attached
	items := v.attached(o, t.attached)
	if t.attachment == "" {
		return v.collection(kindURL, self, items, query)
	}
	for _, item := range items {
		if item["fullPath"] == t.attachment {
			return item, nil
		}
	}
	if v.Behavior.MissingMemberStubs {
		return identify(kindURL, self, t.attachment, o.generation), nil
	}
	return nil, notFound("Virtual Server Profile", o.path+" "+t.attachment)
}

// writeAttachment turns a write to a subcollection into an update of the virtual.
func (d *device) writeAttachment(o *object, t *target, r request) error {
	adding := r.method == http.MethodPost
	if adding != (t.attachment == "") {
		return notAllowed(r.method)
	}
	if adding {
		t.attachment, _ = pathIn(r.body)
	}
	list, found := []any{}, false
	for _, a := range get[[]attachment](o.props, t.attached) {
		if a.Path == t.attachment {
			found = true
			continue
		}
		list = append(list, map[string]any{"name": a.Path, "context": a.Context})
	}
	switch {
	case adding && found:
		return exists("Virtual Server Profile", o.path+" "+t.attachment)
	case !adding && !found:
		return notFound("Virtual Server Profile", o.path+" "+t.attachment)
	case r.method != http.MethodDelete:
		list = append(list, map[string]any{"name": t.attachment, "context": r.body["context"]})
	}
	return d.update(o, props{t.attached: list}, nil)
}
