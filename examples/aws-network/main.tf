# Makes a network, a role and a login key through provider plugins, and provisions a built-in aws_instance with them.
# The region and the credentials come from the AWS_* variables.

terraform {
  required_providers {
    aws    = { source = "hashicorp/aws", version = "~> 6.0" }
    random = { source = "hashicorp/random", version = "~> 3.6" }
    tls    = { source = "hashicorp/tls", version = "~> 4.0" }
  }
}

variable "image_id" {
  description = "An image that has the user ec2-user, such as Amazon Linux."
  type        = string
}

variable "ssh_from" {
  description = "The network that may log in, such as \"198.51.100.0/24\"."
  type        = string
}

variable "network" {
  description = "The addresses of the VPC, and of its one subnet."
  default     = "10.20.0.0/24"
}

variable "public" {
  description = "Whether the machine gets a public address, and is provisioned at that one."
  default     = true
}

resource "random_string" "suffix" {
  length  = 6
  special = false
  upper   = false
}

locals {
  name = "site-${random_string.suffix.result}"
}

resource "aws_vpc" "site" {
  cidr_block = var.network
  tags       = { Name = local.name }
}

resource "aws_subnet" "site" {
  vpc_id                  = aws_vpc.site.id
  cidr_block              = var.network
  map_public_ip_on_launch = var.public
}

resource "aws_internet_gateway" "site" {
  vpc_id = aws_vpc.site.id
}

resource "aws_route_table" "site" {
  vpc_id = aws_vpc.site.id

  route {
    cidr_block = "0.0.0.0/0"
    gateway_id = aws_internet_gateway.site.id
  }
}

resource "aws_route_table_association" "site" {
  subnet_id      = aws_subnet.site.id
  route_table_id = aws_route_table.site.id
}

data "aws_iam_policy_document" "ec2" {
  statement {
    actions = ["sts:AssumeRole"]

    principals {
      type        = "Service"
      identifiers = ["ec2.amazonaws.com"]
    }
  }
}

resource "aws_iam_role" "web" {
  name               = local.name
  assume_role_policy = data.aws_iam_policy_document.ec2.json
}

resource "aws_iam_instance_profile" "web" {
  name = local.name
  role = aws_iam_role.web.name
}

resource "tls_private_key" "login" {
  algorithm = "ED25519"
}

# The remaining types are built in.

resource "aws_key_pair" "login" {
  key_name   = local.name
  public_key = tls_private_key.login.public_key_openssh
}

resource "aws_security_group" "ssh" {
  name   = local.name
  vpc_id = aws_vpc.site.id

  ingress {
    protocol    = "tcp"
    from_port   = 22
    to_port     = 22
    cidr_blocks = [var.ssh_from]
  }
}

resource "aws_instance" "web" {
  ami                    = var.image_id
  instance_type          = "t3.micro"
  subnet_id              = aws_route_table_association.site.subnet_id
  key_name               = aws_key_pair.login.key_name
  iam_instance_profile   = aws_iam_instance_profile.web.name
  vpc_security_group_ids = [aws_security_group.ssh.id]

  connection {
    host        = var.public ? self.public_ip : self.private_ip
    user        = "ec2-user"
    private_key = tls_private_key.login.private_key_openssh
  }

  provisioner "remote-exec" {
    inline = ["echo ${local.name} in account ${provider::aws::arn_parse(aws_iam_role.web.arn).account_id} > about.txt"]
  }
}

output "name" {
  description = "What the network, the role and the key are called."
  value       = local.name
}

output "private_key" {
  description = "The key to log in with: slipway output -raw private_key."
  value       = tls_private_key.login.private_key_openssh
  sensitive   = true
}
