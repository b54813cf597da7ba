variable "team" { default = "red" }
variable "subnet" { default = "192.0.2.0/25" }
variable "algorithm" { default = "ED25519" }

provider "aws" {
  default_tags {
    tags = { Owner = "tests" }
  }
}

resource "random_string" "suffix" {
  length  = 6
  special = false
  keepers = { subnet = var.subnet }
}

resource "tls_private_key" "login" {
  algorithm = var.algorithm
}

resource "aws_vpc" "site" {
  cidr_block = "192.0.2.0/24"
  tags       = { Team = var.team }
}

resource "aws_subnet" "site" {
  vpc_id     = aws_vpc.site.id
  cidr_block = var.subnet
}

resource "aws_internet_gateway" "site" {
  vpc_id = aws_vpc.site.id
}

resource "aws_route_table" "site" {
  vpc_id = aws_vpc.site.id

  route {
    cidr_block = var.team == "red" ? "0.0.0.0/0" : "198.51.100.0/24"
    gateway_id = aws_internet_gateway.site.id
  }
}

resource "aws_route_table_association" "site" {
  subnet_id      = aws_subnet.site.id
  route_table_id = aws_route_table.site.id
}

resource "aws_iam_role" "web" {
  name        = "web-${random_string.suffix.result}"
  description = "For the ${var.team} team"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

# The type is built in, and its argument "region" is not.
resource "aws_key_pair" "login" {
  region     = "us-east-1"
  key_name   = "login"
  public_key = tls_private_key.login.public_key_openssh
}
