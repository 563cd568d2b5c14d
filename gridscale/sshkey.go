package gridscale

import (
	"strings"

	"github.com/trueup/trueup/gridscale/internal/resource"
	"github.com/trueup/trueup/internal/vendorkit"
	"github.com/trueup/trueup/reconcile"
)

// SSHKey is a public key for new storages. Changing it does not touch the
// storages that were made with it.
type SSHKey struct {
	_ [0]func()
	// Name is at most 64 characters, and need not be unique.
	Name string `json:"name,omitempty" trueup:"required"`
	// Key identifies the object; it defaults to Name.
	Key string `json:"key,omitempty" trueup:"key"`
	// UUID is assigned by gridscale. Set it to choose the object to adopt.
	UUID string `json:"object_uuid,omitempty" trueup:"id"`
	// Labels adds those that are true and removes those that are false.
	Labels map[string]bool `json:"labels,omitempty" trueup:"merged" default:""`

	// SSHKey is one line in OpenSSH's format. Space around it is dropped.
	SSHKey string `json:"sshkey,omitempty" trueup:"required"`

	// UserUUID is who made it.
	UserUUID string `json:"user_uuid,omitempty" trueup:"readonly"`
	Info
}

// ObjectID gives the kind "sshkey" and the key.
func (k SSHKey) ObjectID() reconcile.ID { return objectID(kindSSHKey, k.Key, k.Name) }

func (c *cloud) sshKeyKind() reconcile.Kind {
	spec := resource.Resource[SSHKey]{Client: c.Client, Check: checkSSHKey}.Spec()
	spec.Canonical = func(k SSHKey) SSHKey {
		// Some editors start a file with a byte order mark.
		k.SSHKey = strings.Trim(k.SSHKey, "\ufeff \t\r\n")
		return k
	}
	return reconcile.NewKind(spec)
}

// checkSSHKey never quotes the text, which may be a private key given by mistake.
func checkSSHKey(k SSHKey, found *vendorkit.Faults) {
	switch {
	case strings.Contains(k.SSHKey, "PRIVATE KEY"):
		found.When(true, "sshkey", "is a private key; give the public one")
	case k.SSHKey != "":
		found.When(strings.ContainsAny(k.SSHKey, "\r\n") || len(strings.Fields(k.SSHKey)) < 2,
			"sshkey", `must be one line, as in "ssh-ed25519 AAAA… comment"`)
	}
}
