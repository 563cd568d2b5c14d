package resource

import (
	"context"
	"encoding/base64"
	"fmt"
	"path"
	"reflect"

	"github.com/trueup/trueup/netscaler/internal/api"
	"github.com/trueup/trueup/reconcile"
)

// files serves the kind systemfile, whose key is a path.
type files struct{ *Resource }

func (f files) serve(spec *Spec) {
	spec.Get, spec.Delete, spec.CreateMany, spec.UpdateMany, spec.DeleteMany = f.get, f.delete, nil, nil, nil
	spec.Create = func(ctx context.Context, r reconcile.CreateRequest[reconcile.Object]) error {
		return f.API.Send(ctx, f.upload(r.Object))
	}
	spec.Update = func(ctx context.Context, r reconcile.UpdateRequest[reconcile.Object]) error {
		if len(r.Differences) == 0 {
			return nil
		}
		// Not every release overwrites a file when asked to.
		return f.API.Exchange(ctx, removal(r.Current), f.upload(r.Desired), f.upload(r.Current))
	}
}

func (f files) get(ctx context.Context, request reconcile.GetRequest[reconcile.Object]) (Found, error) {
	where := api.Row{"filelocation": path.Dir(request.Key), "filename": path.Base(request.Key)}
	rows, err := f.API.Get(ctx, api.FileResource, "", where.Args())
	if err == nil && len(rows) == 0 {
		err = reconcile.ErrNotFound
	}
	if err != nil {
		return Found{Object: f.Object}, err
	}
	content, err := base64.StdEncoding.DecodeString(rows[0].Text("filecontent"))
	if err != nil {
		return Found{Object: f.Object}, fmt.Errorf("the content of %s: %w", request.Key, err)
	}
	v, err := f.fields.decode(f.goType, where.With(api.Row{"filecontent": string(content)}))
	return Found{Object: v.Interface().(reconcile.Object)}, err
}

func (f files) upload(object reconcile.Object) api.Call {
	body := f.fields.creation(reflect.ValueOf(object))
	body["filecontent"], body["fileencoding"] = base64.StdEncoding.EncodeToString([]byte(body.Text("filecontent"))), "BASE64"
	return api.Add(api.FileResource, body)
}

func removal(object reconcile.Object) api.Call {
	key := object.ObjectID().Key
	return api.Remove(api.FileResource, path.Base(key), api.Row{"filelocation": path.Dir(key)})
}

func (f files) delete(ctx context.Context, r reconcile.DeleteRequest[reconcile.Object]) error {
	return f.API.Send(ctx, removal(r.Current))
}
