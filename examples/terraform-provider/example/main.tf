terraform {
  required_providers {
    router = { source = "example.com/acme/router" }
  }
}

variable "url" {
  type = string
}

variable "address" {
  default = "192.0.2.1"
}

# The password comes from ROUTER_PASSWORD.
provider "router" {
  owner  = "shop"
  router = { url = var.url }
}

resource "router_backend" "web" {
  name    = "web"
  address = var.address
}

resource "router_route" "shop" {
  name     = "shop"
  host     = "Shop.Example.com"
  backends = [router_backend.web.name]
}
