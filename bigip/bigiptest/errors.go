package bigiptest

import (
	"errors"
	"fmt"
	"net/http"
)

// Values of apiError in a reply.
const (
	apiMalformed    = 1
	apiCommit       = 2
	apiConfig       = 3
	apiInvalidValue = 26214401
	apiLostMCPD     = 32768001
)

// errInvalid is a parser's refusal; its caller knows which field to name.
var errInvalid = errors.New("invalid value")

// refusal is an error reply. One with no api number comes from the gateway.
type refusal struct {
	status, api int
	message     string
}

func (r *refusal) Error() string { return r.message }

func (r *refusal) body() props {
	if r.api == 0 {
		return props{"code": r.status, "message": r.message, "restOperationId": 1, "kind": ":resterrorresponse"}
	}
	return props{"code": r.status, "message": r.message, "errorStack": []string{}, "apiError": r.api}
}

func asRefusal(err error) *refusal {
	r := &refusal{http.StatusBadRequest, apiMalformed, err.Error()}
	errors.As(err, &r)
	return r
}

func refuse(code, format string, args ...any) error {
	return &refusal{http.StatusBadRequest, apiConfig, code + ":3: " + fmt.Sprintf(format, args...)}
}

func misconfigured(format string, args ...any) error {
	return refuse("01070734", "Configuration error: "+format, args...)
}

func malformed(format string, args ...any) error {
	return &refusal{http.StatusBadRequest, apiMalformed, fmt.Sprintf(format, args...)}
}

func gateway(status int, message string) error { return &refusal{status: status, message: message} }

func unregistered(path string) error {
	return gateway(http.StatusNotFound, "Public URI path not registered: "+path)
}

func notAllowed(method string) error {
	return &refusal{http.StatusMethodNotAllowed, apiMalformed, "Operation " + method + " is not allowed on this component."}
}

func notFound(label, path string) error {
	return &refusal{http.StatusNotFound, apiConfig, fmt.Sprintf("01020036:3: The requested %s (%s) was not found.", label, path)}
}

func exists(label, path string) error {
	return &refusal{http.StatusConflict, apiConfig, fmt.Sprintf("01020066:3: The requested %s (%s) already exists in partition %s.", label, path, partitionOf(path))}
}

func invalidValue(name string, value any) error {
	return &refusal{http.StatusBadRequest, apiInvalidValue, fmt.Sprintf("invalid property value %q:%s", name, encode(value))}
}

func createOnly(name string) error {
	return &refusal{http.StatusBadRequest, apiInvalidValue, fmt.Sprintf(`%[1]q may not be specified in the context of the "modify" command. %[1]q may be specified using the following commands: create, edit, list`, name)}
}

// inUse is the refusal to delete o while user refers to it.
func inUse(o, user *object) error {
	switch o.kind.space {
	case nodes:
		return refuse("01070110", "Node address '%s' is referenced by a member of pool '%s'.", o.path, user.pool)
	case monitors:
		return refuse("01070083", "Monitor %s is in use.", o.path)
	case virtualAddresses:
		return refuse("01070344", "Cannot delete referenced virtual address %s.", o.path)
	case snatPools:
		return refuse("01070320", "Snatpool %s is still referenced by a virtual server.", o.path)
	case certificates, keys:
		return refuse("01071349", "File object by name (%s) is in use.", o.path)
	case folders:
		return refuse("0107082a", "All objects must be removed from a partition (%s) before the partition may be removed, type ID (%s)", o.path[1:], user.kind.label)
	case profiles:
		if user.kind.space == virtuals {
			return refuse("01070265", "The %s (%s) cannot be deleted because it is in use by a virtual server profile (%s %[2]s).", o.kind.label, o.path, user.path)
		}
	}
	return refuse("01070265", "The %s (%s) cannot be deleted because it is in use by a %s (%s).", o.kind.label, o.path, user.kind.label, user.path)
}
