package resource

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"github.com/trueup/trueup/bigip/internal/api"
	"github.com/trueup/trueup/reconcile"
)

const (
	as3        = "AS3"
	kubernetes = "the Kubernetes controller"
)

var (
	// as3Storage matches where AS3 and its companions keep their own state.
	as3Storage = regexp.MustCompile(`^/Common/(?:_+appsvcs_|(?:appsvcs|atgTeem|f5-appsvcs-templates|ServiceDiscovery)(?:/|$))`)
	as3Shared  = regexp.MustCompile(`^/Common/Shared(?:/|$)`)
	iAppFolder = regexp.MustCompile(`^/[^/]+/([^/]+)\.app(?:/|$)`)
)

// sampledVirtuals is how many a plan looks at to find the controller's partitions.
const sampledVirtuals = 500

// toolOf names the tool that an object's own properties show to manage it, if any.
func toolOf(raw api.Props) string {
	metadata := metadataEntries(raw)
	agent := metadata["user_agent"].Text("value")
	switch service := raw.Text("appService"); {
	case service != "" && service != api.None:
		return "the iApp " + service
	case strings.Contains(agent, "k8s-bigip-ctlr"), strings.HasPrefix(agent, "CIS/"):
		return kubernetes
	case metadata["as3"] != nil, metadata["references"] != nil:
		return as3
	}
	return ""
}

// toolAt names the tool that owns the place of key, and deletes there what it does
// not know. Only a run that lists asks which partitions the controller's virtuals are in.
func toolAt(ctx context.Context, from api.Reader, key string, listing bool) (string, error) {
	if match := iAppFolder.FindStringSubmatch(key); match != nil {
		return "the iApp " + match[1], nil
	}
	switch partition := api.PartitionOf(key); {
	case as3Storage.MatchString(key):
		return as3, nil
	case as3Shared.MatchString(key):
		storage, err := from.LookUp(ctx, Folders, "/Common/appsvcs", "")
		if storage == nil {
			return "", err
		}
	case partition == api.CommonPartition:
		return "", nil
	default:
		tools, err := reconcile.Once(from.Reading, "tools of partitions", func() (map[string]string, error) { return partitionTools(ctx, from, listing) })
		return tools[partition], err
	}
	return as3, nil
}

func partitionTools(ctx context.Context, from api.Reader, listing bool) (map[string]string, error) {
	tools := map[string]string{}
	partitions, err := from.List(ctx, Partitions, "")
	for _, raw := range partitions {
		if strings.HasPrefix(raw.Text("description"), "Updated by AS3") {
			tools[raw.Text("name")] = as3
		}
	}
	const onlyTools = "$select=partition,metadata"
	var virtuals []api.Props
	switch {
	case !listing, err != nil:
	case reconcile.Exporting(ctx):
		virtuals, err = from.List(ctx, "ltm/virtual", onlyTools)
	default: // a plan must not cost more on a crowded device
		virtuals, _, err = from.ListUpTo(ctx, "ltm/virtual", onlyTools, sampledVirtuals)
	}
	for _, raw := range virtuals {
		if toolOf(raw) == kubernetes {
			tools[raw.Text("partition")] = kubernetes
		}
	}
	if errors.Is(err, reconcile.ErrForbidden) {
		err = nil
	}
	return tools, err
}

// NoteTool says in found which other tool manages it, unless it has a mark.
func NoteTool(ctx context.Context, from api.Reader, found *Found, listing bool) (err error) {
	raw, _ := found.Native.(api.Props)
	if found.Mark != "" || found.BuiltIn || found.OutOfScope {
		return nil
	}
	if found.ManagedBy = toolOf(raw); found.ManagedBy == "" {
		found.ManagedBy, err = toolAt(ctx, from, found.Object.ObjectID().Key, listing)
	}
	return err
}
