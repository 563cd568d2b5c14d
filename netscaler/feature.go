package netscaler

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

const featureKind = "nsfeature"

// The features that this package's kinds need.
const (
	FeatureLB        = "LB"
	FeatureCS        = "CS"
	FeatureSSL       = "SSL"
	FeatureResponder = "RESPONDER"
)

// Feature declares that one of the appliance's features is enabled. Features have
// no owner, and none is ever disabled.
type Feature struct {
	_ [0]func()

	// Name is the short one, such as [FeatureCS].
	Name string `json:"name,omitempty" trueup:"key"`
}

// ObjectID implements [reconcile.Object].
func (f Feature) ObjectID() reconcile.ID { return reconcile.ID{Kind: featureKind, Key: f.Name} }

func (c *Client) featureKind() reconcile.Kind {
	return reconcile.NewKind(reconcile.KindSpec[Feature]{
		Marks:     reconcile.MarkNowhere,
		Canonical: func(f Feature) Feature { return Feature{Name: strings.ToUpper(f.Name)} },
		List:      c.listFeatures,
		Prepare:   c.checkFeature,
		Create:    c.enableFeature,
	})
}

// features says of every feature whether it is enabled.
func (c *Client) features(ctx context.Context, reading *reconcile.Reading) (map[string]bool, error) {
	return reconcile.Once(reading, featureKind, func() (map[string]bool, error) {
		r, err := c.api.GetOne(ctx, featureKind, "")
		if errors.Is(err, reconcile.ErrNotFound) {
			return nil, fmt.Errorf("the appliance lists no features: %s", err.Error())
		}
		features := map[string]bool{}
		for name, value := range r {
			if enabled, ok := value.(bool); ok {
				features[strings.ToUpper(name)] = enabled
			}
		}
		return features, err
	})
}

func (c *Client) listFeatures(ctx context.Context, r reconcile.ListRequest) ([]reconcile.Found[Feature], error) {
	features, err := c.features(ctx, r.Reading)
	var found []reconcile.Found[Feature]
	for name, enabled := range features {
		if enabled {
			found = append(found, reconcile.Found[Feature]{Object: Feature{Name: name}, BuiltIn: true})
		}
	}
	return found, err
}

func (c *Client) checkFeature(ctx context.Context, r reconcile.ResolveRequest[Feature]) (Feature, error) {
	features, err := c.features(ctx, r.Reading)
	if _, known := features[r.Object.Name]; err == nil && !known {
		err = reconcile.Invalid("name", "no such feature; choose from %s", strings.Join(slices.Sorted(maps.Keys(features)), ", "))
	}
	return r.Object, err
}

func (c *Client) enableFeature(ctx context.Context, r reconcile.CreateRequest[Feature]) error {
	if err := c.api.Send(ctx, api.Act(featureKind, "enable", api.Row{"feature": []string{r.Object.Name}})); err != nil {
		return err
	}
	features, err := c.features(ctx, nil)
	if err == nil && !features[r.Object.Name] {
		return fmt.Errorf("%w: it stays disabled, and may not be licensed", reconcile.ErrNotConverged)
	}
	return err
}
