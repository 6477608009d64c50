// The scene of falling.lua in Bullet alone, with its own defaults.
//   bare_bullet CUBES STEPS
#include <cmath>
#include <cstdlib>

#include <btBulletDynamicsCommon.h>

static void add_box(btDynamicsWorld &world, btBoxShape &box, float mass, const btTransform &pose) {
  btVector3 inertia;
  box.calculateLocalInertia(mass, inertia);
  btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &box, inertia);
  info.m_startWorldTransform = pose;
  info.m_friction = std::sqrt(0.5F); // a pair has the product
  world.addRigidBody(new btRigidBody(info));
}

int main(int argument_count, char **arguments) {
  if (argument_count != 3) return 2;
  long count = std::strtol(arguments[1], nullptr, 10),
       steps = std::strtol(arguments[2], nullptr, 10);
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broadphase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world(&dispatcher, &broadphase, &solver, &configuration);
  world.setGravity({0, -9.81F, 0});
  btBoxShape floor({100, 0.5F, 100}), cube({0.5F, 0.5F, 0.5F});
  add_box(world, floor, 0, btTransform(btQuaternion::getIdentity(), {0, -0.5F, 0}));
  long side = std::lround(std::ceil(std::sqrt(double(count) / 10)));
  for (long i = 0; i < count; i++) {
    long column = i / 10, level = i % 10;
    btVector3 place(float(column % side * 2 - side), 1 + 1.5F * float(level),
                    float(column / side * 2 - side));
    btQuaternion turn(0, btRadians(float(i % 7 * 4)), btRadians(float(i % 3 * 5)));
    add_box(world, cube, 1, btTransform(turn, place));
  }
  for (long i = 0; i < steps; i++) world.stepSimulation(1.0F / 120, 0);
  std::_Exit(0); // taking the world apart is no part of a step
}
