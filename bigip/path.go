package bigip

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/trueup/trueup/internal/rest"
	"github.com/trueup/trueup/reconcile"
)

const (
	commonPartition = "Common"
	commonFolder    = "/Common"
	maxPathLength   = 255
)

// The kinds' names, as in manifests and ref tags.
const (
	kindPartition   = "partition"
	kindFolder      = "folder"
	kindCertificate = "certificate"
	kindMonitor     = "monitor"
	kindNode        = "node"
	kindPool        = "pool"
	kindSNATPool    = "snatpool"
	kindHTTP        = "profile-http"
	kindTCP         = "profile-tcp"
	kindClientSSL   = "profile-client-ssl"
	kindCookie      = "persistence-cookie"
	kindSourceAddr  = "persistence-source-addr"
	kindDataGroup   = "data-group"
	kindRule        = "rule"
	kindVirtual     = "virtual"
)

func objectID(kind, partition, subPath, name string) reconcile.ID {
	return reconcile.ID{Kind: kind, Key: fullPath(partition, subPath, name)}
}

// fullPath does not clean its result, so that validation sees what was written.
func fullPath(partition, subPath, name string) string {
	folder := "/" + cmp.Or(strings.Trim(partition, "/"), commonPartition)
	if subPath = strings.Trim(subPath, "/"); subPath != "" {
		folder += "/" + subPath
	}
	return qualify(name, folder)
}

func qualify(name, folder string) string {
	if name == "" || name[0] == '/' {
		return name
	}
	return folder + "/" + name
}

// splitPath undoes fullPath.
func splitPath(key string) (partition, subPath, name string) {
	partition, subPath, _ = strings.Cut(strings.TrimPrefix(folderOf(key), "/"), "/")
	return partition, subPath, baseName(key)
}

func folderOf(key string) string { return key[:max(strings.LastIndexByte(key, '/'), 0)] }

func baseName(key string) string { return key[strings.LastIndexByte(key, '/')+1:] }

// partitionOf also takes the key of a partition, which is a bare name.
func partitionOf(key string) string {
	partition, _, _ := strings.Cut(strings.TrimPrefix(key, "/"), "/")
	return partition
}

// identity gives the properties that name an object in a POST.
func identity(key string) props {
	partition, subPath, name := splitPath(key)
	body := props{"name": name}
	if partition != "" {
		body["partition"] = partition
	}
	if subPath != "" {
		body["subPath"] = subPath
	}
	return body
}

func objectURL(collection, key string) string {
	return tmRoot + collection + "/" + pathSegment(key)
}

func pathSegment(key string) string {
	return strings.ReplaceAll(rest.Escape(strings.ReplaceAll(key, "/", "~")), "%3A", ":")
}

var validName = regexp.MustCompile(`^[\w.:%*-]+$`)

func checkName(field, name string) error {
	if !validName.MatchString(name) || name == "." || name == ".." {
		return reconcile.Invalid(field, "%q is not a valid name: use letters, digits and _ . : %% * -", name)
	}
	return nil
}

func checkPath(field, key string) error {
	names := strings.Split(key, "/")[1:]
	switch {
	case len(names) < 2:
		return reconcile.Invalid(field, "%q is not a full path, such as /Common/web", key)
	case len(key) > maxPathLength:
		return reconcile.Invalid(field, "the full path is longer than %d characters", maxPathLength)
	}
	var errs []error
	for _, name := range names {
		errs = append(errs, checkName(field, name))
	}
	return errors.Join(errs...)
}

// checkReference holds that an object sees only its own partition and Common.
func checkReference(field, from, to string) error {
	if err := checkPath(field, to); err != nil {
		return err
	}
	if other := partitionOf(to); other != commonPartition && other != partitionOf(from) {
		return reconcile.Invalid(field, "%s is in another partition; an object can refer only to its own and to Common", to)
	}
	return nil
}
