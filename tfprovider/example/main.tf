terraform {
  required_providers {
    trueup = { source = "example.com/trueup/trueup" }
  }
}

# The address and credentials come from NS_URL, NS_LOGIN and NS_PASSWORD.
provider "trueup" {
  owner = "shop"
}

variable "backends" {
  type    = list(string)
  default = ["192.0.2.1", "192.0.2.2", "192.0.2.3"]
}

resource "trueup_netscaler_server" "backend" {
  count     = length(var.backends)
  name      = var.backends[count.index]
  ipaddress = var.backends[count.index]
}

resource "trueup_netscaler_servicegroup" "shop" {
  name        = "shop"
  servicetype = "HTTP"
  members     = [for s in trueup_netscaler_server.backend : { server = s.name, port = 80 }]
}
