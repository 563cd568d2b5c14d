package bigiptest

import (
	"fmt"
	"net/http"
	"path"
	"strings"
)

// Role is what the account may do.
type Role string

// The roles that the simulator knows.
const (
	// Administrator may do everything. It is the default.
	Administrator Role = "admin"
	// Manager may not upload files, run utilities or write metadata.
	Manager Role = "manager"
)

// SetRole changes the role of the account.
func (s *Server) SetRole(role Role) {
	defer s.device.lock()()
	s.device.role = role
}

func (d *device) restricted() bool { return d.role == Manager && !d.byHand }

// authorize refuses with the status that an expired token also gets.
func (d *device) authorize(r request) error {
	if !d.restricted() || !strings.HasPrefix(r.path, uploadRoot) && !strings.HasPrefix(r.path, tmRoot+"util/") {
		return nil
	}
	return gateway(http.StatusUnauthorized, fmt.Sprintf(
		"Authorization failed: user=https://localhost/mgmt/shared/authz/users/%s resource=%s verb=%s uri:http://localhost:8100%[2]s", d.Username, r.path, r.method))
}

func (e *edit) authorizeMetadata() error {
	if !e.restricted() || !e.body.has("metadata") || e.next.kind.fields["metadata"].readOnly {
		return nil
	}
	object := strings.Replace(path.Base(e.next.kind.url), "virtual", "virtual_server", 1)
	return refuse("01070822", "Access Denied: user (%s) does not have create access to object (%s_metadata)", e.Username, object)
}
