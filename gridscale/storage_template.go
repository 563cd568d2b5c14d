package gridscale

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/trueup/trueup/internal/codec"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// StorageTemplate says what a new [Storage] starts with. A public template needs
// SSHKeys or a Password; Windows takes only a password.
type StorageTemplate struct {
	_ [0]func()
	// Name chooses the [Template], if only one has it.
	Name string `json:"name,omitempty" wire:"-"`
	// UUID chooses it in place of Name.
	UUID string `json:"template_uuid,omitempty"`
	// Key chooses one of your own in place of Name, even one made in the same run.
	Key     string   `json:"key,omitempty" trueup:"ref=template"`
	SSHKeys []string `json:"sshkeys,omitempty" trueup:"ref=sshkey"`
	// Password is for the administrator, and needs a PasswordType.
	Password     string       `json:"password,omitempty" trueup:"secret"`
	PasswordType PasswordType `json:"password_type,omitempty"`
	// Hostname has no effect with a private template.
	Hostname string `json:"hostname,omitempty"`
}

// PasswordType says whether a password is hashed.
type PasswordType string

// The password types.
const (
	PasswordPlain PasswordType = "plain"
	PasswordCrypt PasswordType = "crypt"
)

// Values lists the password types.
func (PasswordType) Values() []string { return []string{"plain", "crypt"} }

// resolveTemplate runs for new storages alone, so a template that is renamed or
// withdrawn cannot disturb those that exist.
func (c *cloud) resolveTemplate(ctx context.Context, request reconcile.ResolveRequest[Storage]) (Storage, error) {
	storage, wanted := request.Object, request.Object.Template
	if wanted == nil {
		return storage, nil
	}
	if wanted.Key != "" {
		var found vendorkit.Faults
		found.When(wanted.Name != "" || wanted.UUID != "", "template.key", "cannot be combined with a name or a template_uuid")
		found.When(wanted.Password != "" && wanted.PasswordType == "", "template.password_type", "is required with a password")
		return storage, found.Err()
	}
	all, err := c.templates().ListAll(ctx, reconcile.ListRequest{Reading: request.Reading})
	if err != nil {
		return storage, err
	}
	template, err := wanted.choose(all)
	if err != nil {
		return storage, err
	}
	wanted.Name, wanted.UUID = template.Name, template.UUID

	var found vendorkit.Faults
	hasKeys, hasPassword := len(wanted.SSHKeys) > 0, wanted.Password != ""
	found.When(storage.Capacity < template.Capacity, "capacity", "the template %q needs %d GB", template.Name, template.Capacity)
	found.When(hasPassword && wanted.PasswordType == "", "template.password_type", "is required with a password")
	found.When(hasKeys && (template.Private || template.OSType == "windows"), "template.sshkeys", "work with public Linux templates only")
	found.When(!hasKeys && !hasPassword && !template.Private, "template", "a public template needs sshkeys or a password")
	return storage, found.Err()
}

func shapeTemplate(_ context.Context, _ Storage, body codec.Object) error {
	if template := codec.ObjectAt(body, "template"); template["key"] != nil {
		template["template_uuid"] = template["key"]
		delete(template, "key")
	}
	return nil
}

func (t StorageTemplate) choose(all []reconcile.Found[Template]) (Template, error) {
	name := strings.TrimSpace(t.Name)
	var matches []Template
	var uuids []string
	for _, found := range all {
		if template := found.Object; template.UUID == cmp.Or(t.UUID, name) || t.UUID == "" && template.Name == name {
			matches, uuids = append(matches, template), append(uuids, template.UUID)
		}
	}
	switch {
	case t.UUID == "" && name == "":
		return Template{}, reconcile.Invalid("template", "needs a name or a template_uuid")
	case len(matches) == 1:
		return matches[0], nil
	case len(matches) > 1:
		return Template{}, reconcile.Invalid("template.name", "several templates are named %q: %s; give a template_uuid", name, strings.Join(uuids, ", "))
	case t.UUID != "":
		return Template{}, reconcile.Invalid("template.template_uuid", "no template has the UUID %q", t.UUID)
	}
	return Template{}, reconcile.Invalid("template.name", "no template is named %q; the closest are %s", name, closestNames(name, all))
}

func closestNames(name string, all []reconcile.Found[Template]) string {
	const shown = 3
	distances := map[string]int{}
	var names []string
	for _, found := range all {
		other := found.Object.Name
		if _, seen := distances[other]; !seen {
			// A difference in length counts little, so that "Ubuntu" finds the long names that hold it.
			edits := levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(other))
			distances[other], names = 10*edits-9*max(len(other)-len(name), 0), append(names, other)
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(cmp.Compare(distances[a], distances[b]), cmp.Compare(a, b)) })
	return fmt.Sprintf("%q", names[:min(shown, len(names))])
}
